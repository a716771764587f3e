package org.cudabeans.debugger.breakpoints;

import java.beans.PropertyChangeListener;
import java.util.Set;
import org.netbeans.api.debugger.ActionsManager;
import org.netbeans.api.debugger.DebuggerManager;
import org.netbeans.spi.debugger.ActionsProvider;
import org.netbeans.spi.debugger.ActionsProviderSupport;
import org.netbeans.spi.debugger.ui.EditorContextDispatcher;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionReferences;
import org.openide.filesystems.FileObject;

/** Toggle Line Breakpoint, which a click in the editor's margin also does. */
@ActionsProvider.Registration(
    actions = "toggleBreakpoint",
    activateForMIMETypes = {SourceLine.CUDA, SourceLine.CPP})
@ActionReferences({
  @ActionReference(
      path = "Editors/" + SourceLine.CUDA + "/GlyphGutterActions",
      id = @ActionID(category = "Debug", id = ToggleBreakpoint.ACTION),
      position = 500),
  @ActionReference(
      path = "Editors/" + SourceLine.CPP + "/GlyphGutterActions",
      id = @ActionID(category = "Debug", id = ToggleBreakpoint.ACTION),
      position = 500),
  @ActionReference(
      path = "Editors/" + SourceLine.CUDA + "/Popup",
      id = @ActionID(category = "Debug", id = ToggleBreakpoint.ACTION),
      position = 870,
      separatorAfter = 875)
})
public final class ToggleBreakpoint extends ActionsProviderSupport {
  static final String ACTION = "org.netbeans.modules.debugger.ui.actions.ToggleBreakpointAction";

  /** The dispatcher holds its listeners weakly. */
  private final PropertyChangeListener onEditor = event -> refresh();

  public ToggleBreakpoint() {
    EditorContextDispatcher.getDefault().addPropertyChangeListener(onEditor);
    refresh();
  }

  @Override
  public Set<Object> getActions() {
    return Set.of(ActionsManager.ACTION_TOGGLE_BREAKPOINT);
  }

  @Override
  public void doAction(Object action) {
    SourceLine.atCursor()
        .ifPresent(
            place ->
                Breakpoints.at(place.file(), place.number())
                    .ifPresentOrElse(
                        DebuggerManager.getDebuggerManager()::removeBreakpoint,
                        () -> Breakpoints.add(place, "")));
  }

  private void refresh() {
    FileObject file = EditorContextDispatcher.getDefault().getCurrentFile();
    setEnabled(
        ActionsManager.ACTION_TOGGLE_BREAKPOINT,
        file != null && Set.of(SourceLine.CUDA, SourceLine.CPP).contains(file.getMIMEType()));
  }
}
