package org.cudabeans.support.listing;

import java.awt.BorderLayout;
import java.awt.EventQueue;
import java.awt.FlowLayout;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import javax.swing.BorderFactory;
import javax.swing.JEditorPane;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import org.cudabeans.support.kernels.Chip;
import org.cudabeans.support.kernels.ChipBox;
import org.cudabeans.support.kernels.LatestWork;
import org.cudabeans.support.kernels.Subject;
import org.cudabeans.support.ui.Controls;
import org.cudabeans.support.ui.Notice;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.commands.ProjectCommands;
import org.cudabeans.toolchain.commands.UnitCommand;
import org.cudabeans.toolchain.kernels.DeviceCode;
import org.cudabeans.toolchain.kernels.Listing;
import org.cudabeans.toolchain.project.ProjectFiles;
import org.jspecify.annotations.Nullable;
import org.openide.LifecycleManager;
import org.openide.filesystems.FileChangeAdapter;
import org.openide.filesystems.FileChangeListener;
import org.openide.filesystems.FileEvent;
import org.openide.filesystems.FileUtil;
import org.openide.loaders.DataObject;
import org.openide.text.CloneableEditorSupport;
import org.openide.util.NbBundle.Messages;
import org.openide.windows.Mode;
import org.openide.windows.TopComponent;
import org.openide.windows.WindowManager;

/** The PTX or SASS of one source, beside the editor. */
@TopComponent.Description(
    preferredID = "CudaListing",
    persistenceType = TopComponent.PERSISTENCE_NEVER)
@Messages({
  "ChipLabel=C&ompiled for:",
  "Compiling=Compiling...",
  "# {0} - PTX or SASS",
  "# {1} - file",
  "ListingTitle={0} of {1}",
  "# {0} - file",
  "# {1} - project",
  "NotInProject={0} is not among the sources of {1}."
})
final class ListingWindow extends TopComponent {
  private static final long serialVersionUID = 1;
  private static final Map<Assembly, ListingWindow> WINDOWS = new EnumMap<>(Assembly.class);

  private record Compiled(Chip.Offer chips, Listing listing) {}

  private final Assembly assembly;
  private final LatestWork work = new LatestWork();
  private final ChipBox chips = new ChipBox(this::refresh);
  private final JLabel status = new JLabel();
  private final Notice trouble = new Notice();
  private final JEditorPane pane = new JEditorPane();
  private final FileChangeListener saves = new Saves();
  private DataObject source;
  private @Nullable CaretLink link;

  private ListingWindow(Assembly assembly, DataObject source) {
    this.assembly = assembly;
    this.source = source;
    pane.setEditorKit(CloneableEditorSupport.getEditorKit(assembly.mimeType()));
    pane.setEditable(false);
    pane.getAccessibleContext().setAccessibleName(assembly.name());

    JPanel row = new JPanel(new FlowLayout(FlowLayout.LEADING, 6, 4));
    row.add(Controls.labelFor(chips, Bundle.ChipLabel()));
    row.add(chips);
    row.add(status);
    trouble.setBorder(BorderFactory.createEmptyBorder(0, 6, 4, 6));
    JPanel head = new JPanel(new BorderLayout());
    head.add(row, BorderLayout.NORTH);
    head.add(trouble, BorderLayout.CENTER);
    setLayout(new BorderLayout());
    add(head, BorderLayout.NORTH);
    add(new JScrollPane(pane), BorderLayout.CENTER);
  }

  /** Leaves the focus in the source. */
  static void show(Assembly assembly, DataObject source) {
    ListingWindow window = WINDOWS.computeIfAbsent(assembly, any -> new ListingWindow(any, source));
    if (!window.isOpened()) {
      Mode beside = WindowManager.getDefault().findMode("cudaListing");
      if (beside != null) {
        beside.dockInto(window);
      }
      window.open();
    }
    window.requestVisible();
    window.turnTo(source);
  }

  private void turnTo(DataObject file) {
    if (!file.equals(source)) {
      clear();
    }
    source = file;
    setName(Bundle.ListingTitle(assembly, file.getPrimaryFile().getNameExt()));
    LifecycleManager.getDefault().saveAll();
    refresh();
  }

  @Override
  protected void componentOpened() {
    FileUtil.addFileChangeListener(saves);
  }

  @Override
  protected void componentClosed() {
    FileUtil.removeFileChangeListener(saves);
    work.cancel();
    clear();
  }

  @Override
  protected void componentActivated() {
    pane.requestFocusInWindow();
  }

  private void refresh() {
    if (isOpened()) {
      DataObject file = source;
      Optional<Chip> wanted = chips.wanted();
      status.setText(Bundle.Compiling());
      work.start(() -> compile(file, wanted), this::display, this::refuse);
    }
  }

  private Compiled compile(DataObject file, Optional<Chip> wanted) throws CudaException {
    Subject subject = Subject.around(file.getPrimaryFile());
    ProjectCommands commands = subject.commands();
    Path path = FileUtil.toFile(file.getPrimaryFile()).toPath();
    UnitCommand unit = commands.units().get(path);
    if (unit == null) {
      throw new CudaException(Bundle.NotInProject(path.getFileName(), subject.project().name()));
    }
    Chip.Offer offer = Chip.offer(commands, wanted);
    int architecture = offer.chosen().architecture();
    DeviceCode code =
        DeviceCode.of(unit, commands.shadow(), architecture, Workbench.shared().machine());
    return new Compiled(offer, assembly.of(code));
  }

  private void display(Compiled compiled) {
    int caret = pane.getCaretPosition();
    clear();
    status.setText("");
    chips.display(compiled.chips());
    pane.setText(compiled.listing().text());
    pane.setCaretPosition(Math.min(caret, pane.getDocument().getLength()));
    link = new CaretLink(source, compiled.listing(), pane);
    link.connect();
  }

  /** The old listing goes, since its lines no longer match the source's. */
  private void refuse(String reason) {
    clear();
    status.setText("");
    trouble.setMessage(Optional.of(reason));
  }

  private void clear() {
    if (link != null) {
      link.disconnect();
      link = null;
    }
    trouble.setMessage(Optional.empty());
    pane.setText("");
  }

  /** Any source may be included by the one that is shown; the cache knows which are. */
  private final class Saves extends FileChangeAdapter {
    @Override
    public void fileChanged(FileEvent event) {
      if (ProjectFiles.isSource(Path.of(event.getFile().getNameExt()))) {
        EventQueue.invokeLater(ListingWindow.this::refresh);
      }
    }
  }
}
