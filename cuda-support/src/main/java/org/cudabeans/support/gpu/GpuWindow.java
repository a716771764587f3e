package org.cudabeans.support.gpu;

import java.awt.BorderLayout;
import java.awt.EventQueue;
import java.awt.FlowLayout;
import java.util.List;
import java.util.Optional;
import javax.swing.BorderFactory;
import javax.swing.DefaultComboBoxModel;
import javax.swing.DefaultListModel;
import javax.swing.JButton;
import javax.swing.JComboBox;
import javax.swing.JLabel;
import javax.swing.JList;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTextField;
import javax.swing.ListSelectionModel;
import javax.swing.SwingConstants;
import org.cudabeans.support.hosts.KnownHosts;
import org.cudabeans.support.hosts.SshDialogs;
import org.cudabeans.support.ui.Controls;
import org.cudabeans.support.ui.Edits;
import org.cudabeans.support.ui.Notice;
import org.cudabeans.support.ui.TextRows;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.device.DeviceOverview;
import org.cudabeans.toolchain.device.DeviceSheet;
import org.cudabeans.toolchain.device.GpuReport;
import org.cudabeans.toolchain.site.Site;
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
  "MachineLabel=&Machine:",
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
  private final JComboBox<Optional<String>> machines = new JComboBox<>();
  private final JTextField search = new JTextField(30);
  private final JLabel status = new JLabel();
  private final JButton copy = Controls.button(Bundle.CopyText(), this::copy);
  private final Notice trouble = new Notice();
  private final SheetTable table = new SheetTable();
  private final ProjectBar projectBar = new ProjectBar();
  private @Nullable DeviceOverview overview;
  private Optional<String> shownHost = Optional.empty();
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
    chooser.add(machineBox(), BorderLayout.LINE_END);
    list.add(chooser, BorderLayout.CENTER);
    list.add(searchBar(caption), BorderLayout.SOUTH);

    setLayout(new BorderLayout(0, 6));
    setBorder(BorderFactory.createEmptyBorder(8, 8, 8, 8));
    add(list, BorderLayout.NORTH);
    add(new JScrollPane(table), BorderLayout.CENTER);
    add(projectBar, BorderLayout.SOUTH);
    showSelection();
  }

  private JPanel machineBox() {
    machines.setRenderer(new TextRows<>(KnownHosts::caption));
    machines.addItem(shownHost);
    machines.addActionListener(
        event -> {
          if (!chosenHost().equals(shownHost)) {
            refresh();
          }
        });
    JPanel row = new JPanel(new BorderLayout(8, 0));
    row.add(Controls.labelFor(machines, Bundle.MachineLabel()), BorderLayout.LINE_START);
    row.add(machines, BorderLayout.CENTER);
    JPanel box = new JPanel(new BorderLayout());
    box.add(row, BorderLayout.NORTH);
    return box;
  }

  private Optional<String> chosenHost() {
    return machines.getSelectedIndex() < 0
        ? shownHost
        : machines.getItemAt(machines.getSelectedIndex());
  }

  private void listMachines() {
    DefaultComboBoxModel<Optional<String>> places = new DefaultComboBoxModel<>();
    places.addAll(KnownHosts.places());
    places.setSelectedItem(chosenHost());
    machines.setModel(places);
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
              KnownHosts.refresh(this::listMachines);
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
    Optional<String> host = chosenHost();
    WORKER.execute(
        () -> {
          DeviceOverview fresh = inspect(host);
          EventQueue.invokeLater(() -> display(fresh, host));
        });
  }

  private static DeviceOverview inspect(Optional<String> host) {
    try (Site site = SshDialogs.site(host)) {
      return site.inspectDevices();
    } catch (CudaException e) {
      GpuReport unasked =
          new GpuReport.Unavailable(
              GpuReport.Reason.OTHER, Bundle.NotAsked(), String.valueOf(e.getMessage()));
      DeviceOverview none = DeviceOverview.of(unasked, Optional.empty());
      return host.isPresent() ? none.withoutEmulator() : none;
    }
  }

  private void display(DeviceOverview fresh, Optional<String> host) {
    asking = false;
    shownHost = host;
    overview = fresh;
    Optional<String> before = selected().map(DeviceSheet::title);
    sheets.clear();
    sheets.addAll(fresh.sheets());
    List<String> titles = fresh.sheets().stream().map(DeviceSheet::title).toList();
    devices.setVisibleRowCount(Math.max(1, Math.min(titles.size(), 5)));
    devices.setSelectedIndex(Math.max(0, before.map(titles::indexOf).orElse(0)));
    trouble.setMessage(fresh.trouble());
    revalidate();
    showSelection();
    if (!chosenHost().equals(host)) {
      refresh();
    }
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
    projectBar.setDevice(selected().map(DeviceSheet::device), shownHost);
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
