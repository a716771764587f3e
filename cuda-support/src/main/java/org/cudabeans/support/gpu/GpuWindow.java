package org.cudabeans.support.gpu;

import java.awt.BorderLayout;
import java.awt.EventQueue;
import java.awt.FlowLayout;
import java.util.List;
import java.util.Optional;
import javax.swing.BorderFactory;
import javax.swing.DefaultListModel;
import javax.swing.JButton;
import javax.swing.JLabel;
import javax.swing.JList;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTextField;
import javax.swing.ListSelectionModel;
import javax.swing.SwingConstants;
import org.cudabeans.support.ui.Controls;
import org.cudabeans.support.ui.Edits;
import org.cudabeans.support.ui.Notice;
import org.cudabeans.support.ui.TextRows;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.device.DeviceOverview;
import org.cudabeans.toolchain.device.DeviceSheet;
import org.cudabeans.toolchain.device.GpuReport;
import org.jspecify.annotations.Nullable;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.StatusDisplayer;
import org.openide.util.NbBundle.Messages;
import org.openide.util.RequestProcessor;
import org.openide.windows.TopComponent;
import org.openide.windows.WindowManager;

/** Window > GPU Properties. */
@TopComponent.Description(
    preferredID = GpuWindow.ID,
    iconBase = "org/cudabeans/support/gpu/gpu.svg",
    persistenceType = TopComponent.PERSISTENCE_ALWAYS)
@TopComponent.Registration(mode = "editor", openAtStartup = false, position = 900)
@TopComponent.OpenActionRegistration(displayName = "#GpuAction", preferredID = GpuWindow.ID)
@ActionID(category = "Window", id = "org.cudabeans.support.gpu.GpuWindow")
@ActionReference(path = "Menu/Window", position = 870)
@Messages({
  "GpuAction=&GPU Properties",
  "GpuTitle=GPU Properties",
  "DevicesLabel=Dev&ices:",
  "SearchLabel=Sear&ch:",
  "SearchHint=A property, a value, or a name such as MAX_PITCH",
  "Refresh=Refresh",
  "CopyText=Co&py as Text",
  "CopyTip=Copies the properties of every device that match the search",
  "Copied=The GPU properties were copied.",
  "NotAsked=the driver could not be asked",
  "Asking=Asking the driver...",
  "# {0} - count",
  "PropertyCount={0,choice,0#No property matches|1#1 property|1<{0} properties}"
})
public final class GpuWindow extends TopComponent {
  static final String ID = "GpuProperties";
  private static final long serialVersionUID = 1;
  private static final RequestProcessor WORKER = new RequestProcessor(GpuWindow.class);

  private final DefaultListModel<DeviceSheet> sheets = new DefaultListModel<>();
  private final JList<DeviceSheet> devices = new JList<>(sheets);
  private final JTextField search = new JTextField(30);
  private final JLabel status = new JLabel();
  private final JButton copy = Controls.button(Bundle.CopyText(), this::copy);
  private final Notice trouble = new Notice();
  private final SheetTable table = new SheetTable();
  private final ProjectBar projectBar = new ProjectBar();
  private @Nullable DeviceOverview overview;
  private boolean stale = true;
  private boolean asking;

  public GpuWindow() {
    setName(Bundle.GpuTitle());
    devices.setSelectionMode(ListSelectionModel.SINGLE_SELECTION);
    devices.setCellRenderer(new TextRows<>(DeviceSheet::title));
    devices.setVisibleRowCount(1);
    devices.addListSelectionListener(event -> showSelection());
    search.putClientProperty("JTextField.placeholderText", Bundle.SearchHint());
    search.putClientProperty("JTextField.showClearButton", true);
    Edits.follow(search, this::showSelection);
    copy.setToolTipText(Bundle.CopyTip());

    JPanel list = new JPanel(new BorderLayout(0, 4));
    list.add(trouble, BorderLayout.NORTH);
    JLabel caption = Controls.labelFor(devices, Bundle.DevicesLabel());
    caption.setVerticalAlignment(SwingConstants.TOP);
    JPanel chooser = new JPanel(new BorderLayout(8, 0));
    chooser.add(caption, BorderLayout.LINE_START);
    chooser.add(new JScrollPane(devices), BorderLayout.CENTER);
    list.add(chooser, BorderLayout.CENTER);
    list.add(searchBar(caption), BorderLayout.SOUTH);

    setLayout(new BorderLayout(0, 6));
    setBorder(BorderFactory.createEmptyBorder(8, 8, 8, 8));
    add(list, BorderLayout.NORTH);
    add(new JScrollPane(table), BorderLayout.CENTER);
    add(projectBar, BorderLayout.SOUTH);
    showSelection();
  }

  private JPanel searchBar(JLabel alignedWith) {
    JLabel caption = Controls.labelFor(search, Bundle.SearchLabel());
    caption.setPreferredSize(alignedWith.getPreferredSize());
    JPanel buttons = new JPanel(new FlowLayout(FlowLayout.TRAILING, 4, 0));
    buttons.add(status);
    buttons.add(Controls.button(Bundle.Refresh(), this::refresh));
    buttons.add(copy);
    JPanel bar = new JPanel(new BorderLayout(8, 0));
    bar.add(caption, BorderLayout.LINE_START);
    bar.add(search, BorderLayout.CENTER);
    bar.add(buttons, BorderLayout.LINE_END);
    return bar;
  }

  @Override
  protected void componentShowing() {
    // A window that is restored waits for the end of start-up, and for somebody to look at it.
    WindowManager.getDefault()
        .invokeWhenUIReady(
            () -> {
              if (stale) {
                refresh();
              }
            });
  }

  @Override
  protected void componentClosed() {
    stale = true;
  }

  @Override
  protected void componentActivated() {
    search.requestFocusInWindow();
  }

  private void refresh() {
    if (asking) {
      return;
    }
    stale = false;
    asking = true;
    showSelection();
    WORKER.execute(
        () -> {
          DeviceOverview fresh = inspect();
          EventQueue.invokeLater(() -> display(fresh));
        });
  }

  private static DeviceOverview inspect() {
    try {
      return Workbench.shared().inspectDevices();
    } catch (CudaException e) {
      GpuReport unasked =
          new GpuReport.Unavailable(
              GpuReport.Reason.OTHER, Bundle.NotAsked(), String.valueOf(e.getMessage()));
      return DeviceOverview.of(unasked, Optional.empty());
    }
  }

  private void display(DeviceOverview fresh) {
    asking = false;
    overview = fresh;
    Optional<String> before = selected().map(DeviceSheet::title);
    sheets.clear();
    sheets.addAll(fresh.sheets());
    List<String> titles = fresh.sheets().stream().map(DeviceSheet::title).toList();
    devices.setVisibleRowCount(Math.min(titles.size(), 5));
    devices.setSelectedIndex(Math.max(0, before.map(titles::indexOf).orElse(0)));
    trouble.setMessage(fresh.trouble());
    revalidate();
  }

  private Optional<DeviceSheet> selected() {
    return Optional.ofNullable(devices.getSelectedValue());
  }

  private void showSelection() {
    List<DeviceSheet.Group> groups =
        selected().map(sheet -> sheet.matching(search.getText()).groups()).orElse(List.of());
    table.display(groups);
    int count = groups.stream().mapToInt(group -> group.rows().size()).sum();
    status.setText(asking ? Bundle.Asking() : Bundle.PropertyCount(count));
    copy.setEnabled(overview != null);
    projectBar.setDevice(selected().map(DeviceSheet::device));
  }

  private void copy() {
    if (overview != null) {
      List<DeviceSheet> matching =
          overview.sheets().stream().map(sheet -> sheet.matching(search.getText())).toList();
      Controls.copy(new DeviceOverview(overview.report(), matching, overview.trouble()).text());
      StatusDisplayer.getDefault().setStatusText(Bundle.Copied());
    }
  }
}
