package org.cudabeans.support.kernels;

import java.awt.BorderLayout;
import java.awt.Dimension;
import java.awt.EventQueue;
import java.util.List;
import java.util.Optional;
import javax.swing.BorderFactory;
import javax.swing.Box;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JSpinner;
import javax.swing.JSplitPane;
import javax.swing.SpinnerNumberModel;
import javax.swing.text.DefaultFormatter;
import org.cudabeans.support.run.BuildListener;
import org.cudabeans.support.run.BuildListeners;
import org.cudabeans.support.ui.Controls;
import org.cudabeans.support.ui.Notice;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.kernels.Multiprocessor;
import org.cudabeans.toolchain.kernels.Occupancy;
import org.jspecify.annotations.Nullable;
import org.netbeans.api.project.FileOwnerQuery;
import org.netbeans.api.project.Project;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.loaders.DataObject;
import org.openide.util.Lookup;
import org.openide.util.NbBundle.Messages;
import org.openide.util.Utilities;
import org.openide.windows.TopComponent;
import org.openide.windows.WindowManager;

/** Window > Kernels. */
@TopComponent.Description(
    preferredID = KernelsWindow.ID,
    iconBase = "org/cudabeans/support/kernels/kernels.svg",
    persistenceType = TopComponent.PERSISTENCE_ALWAYS)
@TopComponent.Registration(mode = "output", openAtStartup = false, position = 1870)
@TopComponent.OpenActionRegistration(displayName = "#KernelsAction", preferredID = KernelsWindow.ID)
@ActionID(category = "Window", id = "org.cudabeans.support.kernels.KernelsWindow")
@ActionReference(path = "Menu/Window", position = 875)
@Messages({
  "KernelsAction=&Kernels",
  "KernelsTitle=Kernels",
  "ChipLabel=C&ompiled for:",
  "DynamicLabel=D&ynamic shared bytes:",
  "BuildFirst=Build a CUDA project to list its kernels.",
  "Measuring=Compiling...",
  "BuildFailed=The last build did not succeed, so these figures may be out of date.",
  "# {0} - count",
  "# {1} - project",
  "KernelCount={0,choice,0#No kernels|1#1 kernel|1<{0} kernels} in {1}",
  "# {0} - the first failure",
  "# {1} - how many more",
  "Failures={0}{1,choice,0#|1# (and 1 more file)|1< (and {1} more files)}"
})
public final class KernelsWindow extends TopComponent {
  static final String ID = "CudaKernels";
  private static final long serialVersionUID = 1;
  private static final int MAX_DYNAMIC_BYTES = 1 << 20;

  private final LatestWork work = new LatestWork();
  private final BuildListener builds = result -> EventQueue.invokeLater(() -> built(result));
  private final ChipBox chips = new ChipBox(this::refresh);
  private final SpinnerNumberModel dynamic = new SpinnerNumberModel(0, 0, MAX_DYNAMIC_BYTES, 1024);
  private final JLabel status = Controls.plain(new JLabel(Bundle.BuildFirst()));
  private final Notice trouble = new Notice();
  private final KernelTable table = new KernelTable();
  private final OccupancyPanel occupancy = new OccupancyPanel();
  private @Nullable Subject subject;
  private @Nullable Inventory shown;

  public KernelsWindow() {
    setName(Bundle.KernelsTitle());
    table.getSelectionModel().addListSelectionListener(event -> EventQueue.invokeLater(this::plot));
    dynamic.addChangeListener(event -> plot());

    JPanel head = new JPanel(new BorderLayout());
    head.add(choices(), BorderLayout.NORTH);
    head.add(trouble, BorderLayout.SOUTH);
    trouble.setBorder(BorderFactory.createEmptyBorder(0, 6, 4, 6));
    JPanel list = new JPanel(new BorderLayout());
    list.add(head, BorderLayout.NORTH);
    list.add(new JScrollPane(table), BorderLayout.CENTER);
    list.add(status, BorderLayout.SOUTH);
    status.setBorder(BorderFactory.createEmptyBorder(2, 6, 2, 6));
    list.setMinimumSize(new Dimension(0, 0));
    list.setPreferredSize(new Dimension(0, 0));

    JSplitPane halves = new JSplitPane(JSplitPane.HORIZONTAL_SPLIT, true, list, occupancy);
    halves.setResizeWeight(0.56);
    halves.setBorder(null);
    setLayout(new BorderLayout());
    add(halves, BorderLayout.CENTER);
  }

  private Box choices() {
    JSpinner bytes = new JSpinner(dynamic);
    JSpinner.NumberEditor editor = new JSpinner.NumberEditor(bytes, "0");
    ((DefaultFormatter) editor.getTextField().getFormatter()).setCommitsOnValidEdit(true);
    editor.getTextField().setColumns(5);
    bytes.setEditor(editor);
    bytes.setMinimumSize(bytes.getPreferredSize());
    bytes.setMaximumSize(bytes.getPreferredSize());
    Box row = Box.createHorizontalBox();
    row.setBorder(BorderFactory.createEmptyBorder(4, 0, 4, 6));
    JLabel chipsLabel = Controls.labelFor(chips, Bundle.ChipLabel());
    JLabel bytesLabel = Controls.labelFor(editor.getTextField(), Bundle.DynamicLabel());
    for (JComponent control : List.of(chipsLabel, chips, bytesLabel, bytes)) {
      row.add(Box.createRigidArea(new Dimension(6, 0)));
      row.add(control);
    }
    row.add(Box.createHorizontalGlue());
    return row;
  }

  @Override
  protected void componentOpened() {
    BuildListeners.add(builds);
    // A window that start-up restores waits for a build.
    if (WindowManager.getDefault().getMainWindow().isShowing()) {
      Lookup selection = Utilities.actionsGlobalContext();
      Project project = selection.lookup(Project.class);
      DataObject file = selection.lookup(DataObject.class);
      Subject before = subject;
      measure(
          () ->
              Subject.of(file == null ? project : FileOwnerQuery.getOwner(file.getPrimaryFile()))
                  .or(() -> Optional.ofNullable(before))
                  .orElseThrow(() -> new CudaException(Bundle.BuildFirst())));
    }
  }

  @Override
  protected void componentClosed() {
    BuildListeners.remove(builds);
    work.cancel();
  }

  @Override
  protected void componentActivated() {
    table.requestFocusInWindow();
  }

  private void built(BuildListener.Result result) {
    if (result.succeeded()) {
      subject = new Subject(result.project(), result.options());
      refresh();
    } else if (shown != null && shown.subject().project().equals(result.project())) {
      trouble.setMessage(Optional.of(Bundle.BuildFailed()));
    }
  }

  private void refresh() {
    Subject current = subject;
    if (current != null && isOpened()) {
      measure(() -> current);
    }
  }

  private void measure(LatestWork.Work<Subject> which) {
    Optional<Chip> wanted = chips.wanted();
    status.setText(Bundle.Measuring());
    work.start(() -> Inventory.take(which.call(), wanted), this::display, this::refuse);
  }

  private void display(Inventory fresh) {
    shown = fresh;
    subject = fresh.subject();
    chips.display(fresh.chips());
    table.display(fresh.kernels());
    status.setText(Bundle.KernelCount(fresh.kernels().size(), fresh.subject().project().name()));
    List<String> failures = fresh.failures();
    trouble.setMessage(
        failures.stream().findFirst().map(first -> Bundle.Failures(first, failures.size() - 1)));
    plot();
  }

  private void refuse(String reason) {
    shown = null;
    table.display(List.of());
    status.setText("");
    trouble.setMessage(Optional.of(reason));
    plot();
  }

  private void plot() {
    if (shown == null) {
      occupancy.display(List.of());
      return;
    }
    Multiprocessor multiprocessor = shown.chips().chosen().multiprocessor();
    int bytes = dynamic.getNumber().intValue();
    occupancy.display(
        table
            .selected()
            .map(kernel -> Occupancy.curve(kernel, multiprocessor, bytes))
            .orElse(List.of()));
  }
}
