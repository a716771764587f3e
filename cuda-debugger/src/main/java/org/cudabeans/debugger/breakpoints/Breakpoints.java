package org.cudabeans.debugger.breakpoints;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.swing.event.ChangeListener;
import javax.swing.text.JTextComponent;
import org.cudabeans.toolchain.debug.LineBreakpoint;
import org.netbeans.api.debugger.Breakpoint;
import org.netbeans.api.debugger.DebuggerManager;
import org.netbeans.api.debugger.DebuggerManagerAdapter;
import org.netbeans.api.debugger.LazyDebuggerManagerListener;
import org.netbeans.api.debugger.Properties;
import org.netbeans.api.editor.EditorRegistry;
import org.netbeans.modules.editor.NbEditorUtilities;
import org.netbeans.spi.debugger.DebuggerServiceRegistration;
import org.openide.filesystems.FileObject;
import org.openide.filesystems.FileUtil;
import org.openide.util.ChangeSupport;
import org.openide.util.RequestProcessor;
import org.openide.windows.OnShowing;

/** The user's breakpoints in CUDA, C and C++ files. Methods may read the IDE's settings. */
public final class Breakpoints {
  private static final RequestProcessor DISK = new RequestProcessor(Breakpoints.class);
  private static final ChangeSupport CHANGES = new ChangeSupport(Breakpoints.class);
  private static final RequestProcessor.Task SAVING = DISK.create(Breakpoints::save);
  private static final String KEY = "cuda";

  private Breakpoints() {}

  public static List<CudaBreakpoint> all() {
    return Stream.of(DebuggerManager.getDebuggerManager().getBreakpoints())
        .filter(CudaBreakpoint.class::isInstance)
        .map(CudaBreakpoint.class::cast)
        .toList();
  }

  public static List<LineBreakpoint> enabled() {
    return all().stream()
        .filter(CudaBreakpoint::isEnabled)
        .map(
            each ->
                new LineBreakpoint(each.place().file(), each.place().number(), each.condition()))
        .toList();
  }

  public static Optional<CudaBreakpoint> at(Path file, int line) {
    return all().stream()
        .filter(each -> each.place().equals(new SourceLine(file, line)))
        .findFirst();
  }

  /** Listeners are called on any thread. */
  public static void addChangeListener(ChangeListener listener) {
    CHANGES.addChangeListener(listener);
  }

  public static void removeChangeListener(ChangeListener listener) {
    CHANGES.removeChangeListener(listener);
  }

  static void add(SourceLine place, String condition) {
    CudaBreakpoint fresh = new CudaBreakpoint(place, condition.strip(), true);
    DebuggerManager.getDebuggerManager().addBreakpoint(fresh);
    DISK.execute(fresh::showInEditor);
  }

  static void noteChange() {
    SAVING.schedule(0);
    CHANGES.fireChange();
  }

  private static Properties store() {
    return Properties.getDefault()
        .getProperties("debugger")
        .getProperties(DebuggerManager.PROP_BREAKPOINTS);
  }

  /** Each is a map, to which later releases can add. */
  private static void save() {
    store()
        .setArray(
            KEY,
            all().stream()
                .map(
                    each ->
                        new HashMap<>(
                            Map.of(
                                "file",
                                each.place().file().toString(),
                                "line",
                                String.valueOf(each.place().number()),
                                "condition",
                                each.condition(),
                                "enabled",
                                String.valueOf(each.isEnabled()))))
                .toArray());
  }

  private static CudaBreakpoint restore(Map<?, ?> kept) {
    SourceLine place =
        new SourceLine(
            Path.of(String.valueOf(kept.get("file"))),
            Integer.parseInt(String.valueOf(kept.get("line"))));
    return new CudaBreakpoint(
        place, String.valueOf(kept.get("condition")), "true".equals(kept.get("enabled")));
  }

  /** Brings them back after a restart, and hears when NetBeans' own actions add or delete one. */
  @DebuggerServiceRegistration(types = LazyDebuggerManagerListener.class)
  public static final class Keeper extends DebuggerManagerAdapter {
    @Override
    public String[] getProperties() {
      return new String[] {DebuggerManager.PROP_BREAKPOINTS_INIT, DebuggerManager.PROP_BREAKPOINTS};
    }

    @Override
    public Breakpoint[] initBreakpoints() {
      return Stream.of(store().getArray(KEY, new Object[0]))
          .filter(Map.class::isInstance)
          .map(kept -> restore((Map<?, ?>) kept))
          .toArray(Breakpoint[]::new);
    }

    @Override
    public void breakpointAdded(Breakpoint breakpoint) {
      breakpointRemoved(breakpoint);
    }

    @Override
    public void breakpointRemoved(Breakpoint breakpoint) {
      if (breakpoint instanceof CudaBreakpoint) {
        noteChange();
      }
    }
  }

  /** Shows a file's breakpoints when it gets an editor. */
  @OnShowing
  public static final class Marker implements Runnable {
    @Override
    public void run() {
      EditorRegistry.addPropertyChangeListener(event -> showInLatestEditor());
      showInLatestEditor();
    }

    private static void showInLatestEditor() {
      JTextComponent editor = EditorRegistry.lastFocusedComponent();
      FileObject file =
          editor == null ? null : NbEditorUtilities.getFileObject(editor.getDocument());
      if (file != null) {
        DISK.execute(
            () ->
                all().stream()
                    .filter(each -> each.place().file().toFile().equals(FileUtil.toFile(file)))
                    .forEach(CudaBreakpoint::showInEditor));
      }
    }
  }
}
