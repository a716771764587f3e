package org.cudabeans.support.hosts;

import java.awt.BorderLayout;
import java.awt.EventQueue;
import java.awt.FlowLayout;
import java.awt.Font;
import java.awt.GridLayout;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.swing.BorderFactory;
import javax.swing.DefaultListModel;
import javax.swing.JButton;
import javax.swing.JCheckBox;
import javax.swing.JList;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTextArea;
import javax.swing.JTextField;
import javax.swing.ListSelectionModel;
import org.cudabeans.support.ui.Controls;
import org.cudabeans.support.ui.Dialogs;
import org.cudabeans.support.ui.Edits;
import org.cudabeans.support.ui.FormRows;
import org.cudabeans.support.ui.Notice;
import org.cudabeans.support.ui.TextRows;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.device.DeviceOverview;
import org.cudabeans.toolchain.device.DeviceSheet;
import org.cudabeans.toolchain.remote.Host;
import org.cudabeans.toolchain.remote.Hosts;
import org.cudabeans.toolchain.report.CollectionSheet;
import org.cudabeans.toolchain.site.Site;
import org.cudabeans.toolchain.toolkit.ListedCollection;
import org.openide.DialogDisplayer;
import org.openide.NotifyDescriptor;
import org.openide.awt.Mnemonics;
import org.openide.util.NbBundle.Messages;
import org.openide.util.RequestProcessor;

/** The hosts and their settings, in Tools > Options > CUDA. Changes wait for {@link #save}. */
@Messages({
  "HostsLabel=H&osts:",
  "AddHost=A&dd...",
  "RemoveHost=Re&move",
  "AddHostTitle=Add a Host",
  "AddHostLabel=&Name, as you give it to ssh:",
  "SetUpLabel=&Set-up line:",
  "SetUpHint=module load cuda",
  "HostFolderLabel=&Work in:",
  "UseSlurm=Run through S&lurm",
  "PartitionLabel=Pa&rtition:",
  "AccountLabel=Acco&unt:",
  "GpusLabel=&GPUs:",
  "TimeLimitLabel=&Time limit:",
  "ClustersDefault=The cluster's default",
  "Survey=Co&nnect and List Tools",
  "SurveyName=Tools and GPUs",
  "Connecting=Connecting...",
  "NoToolkitThere=No CUDA toolkit was found. The host may need a set-up line."
})
public final class HostsPage extends JPanel {
  private static final RequestProcessor SURVEYS =
      new RequestProcessor(HostsPage.class.getName(), 4);

  private final Map<String, Host> hosts = new TreeMap<>();
  private final DefaultListModel<String> names = new DefaultListModel<>();
  private final JList<String> list = new JList<>(names);
  private final Map<Host.Field, JTextField> fields = new EnumMap<>(Host.Field.class);
  private final JCheckBox slurm = new JCheckBox();
  private final JButton remove = Controls.button(Bundle.RemoveHost(), this::removeHost);
  private final JButton survey = Controls.button(Bundle.Survey(), this::survey);
  private final JTextArea findings = new JTextArea(3, 30);
  private final Notice notice = new Notice();
  private final Runnable onChange;
  private Map<String, Host> saved = Map.of();
  private boolean filling;

  public HostsPage(Runnable onChange) {
    super(new BorderLayout(12, 6));
    this.onChange = onChange;
    list.setSelectionMode(ListSelectionModel.SINGLE_SELECTION);
    list.setCellRenderer(new TextRows<>(name -> name));
    list.setVisibleRowCount(4);
    list.setPrototypeCellValue("login.cluster.example");
    list.addListSelectionListener(event -> showSelection());
    JPanel buttons = new JPanel(new GridLayout(1, 0, 4, 0));
    buttons.add(Controls.button(Bundle.AddHost(), this::addHost));
    buttons.add(remove);
    JPanel left = new JPanel(new BorderLayout(0, 4));
    left.add(Controls.labelFor(list, Bundle.HostsLabel()), BorderLayout.NORTH);
    left.add(new JScrollPane(list), BorderLayout.CENTER);
    left.add(buttons, BorderLayout.SOUTH);
    setBorder(BorderFactory.createEmptyBorder(10, 10, 4, 10));
    add(left, BorderLayout.LINE_START);
    add(form(), BorderLayout.CENTER);
    add(notice, BorderLayout.SOUTH);
    showSelection();
  }

  private JPanel form() {
    FormRows rows = new FormRows();
    rows.addRow(Bundle.SetUpLabel(), field(Host.Field.SET_UP, Bundle.SetUpHint()));
    rows.addRow(Bundle.HostFolderLabel(), field(Host.Field.FOLDER, "~"));
    Mnemonics.setLocalizedText(slurm, Bundle.UseSlurm());
    slurm.addActionListener(event -> edit(Host.Field.SLURM, String.valueOf(slurm.isSelected())));
    rows.addNote(slurm);
    rows.addRow(Bundle.PartitionLabel(), field(Host.Field.PARTITION, Bundle.ClustersDefault()));
    rows.addRow(Bundle.AccountLabel(), field(Host.Field.ACCOUNT, Bundle.ClustersDefault()));
    rows.addRow(Bundle.GpusLabel(), field(Host.Field.GPUS, "1"));
    rows.addRow(Bundle.TimeLimitLabel(), field(Host.Field.TIME_LIMIT, Bundle.ClustersDefault()));
    JPanel button = new JPanel(new FlowLayout(FlowLayout.LEADING, 0, 0));
    button.add(survey);
    rows.addNote(button);
    findings.setEditable(false);
    findings.setLineWrap(true);
    findings.setWrapStyleWord(true);
    findings.setFont(new Font(Font.MONOSPACED, Font.PLAIN, slurm.getFont().getSize()));
    findings.getAccessibleContext().setAccessibleName(Bundle.SurveyName());
    JPanel form = new JPanel(new BorderLayout());
    form.add(rows, BorderLayout.NORTH);
    form.add(new JScrollPane(findings), BorderLayout.CENTER);
    return form;
  }

  private JTextField field(Host.Field setting, String hint) {
    JTextField field = new JTextField(24);
    field.putClientProperty("JTextField.placeholderText", hint);
    Edits.follow(field, () -> edit(setting, field.getText()));
    fields.put(setting, field);
    return field;
  }

  /** Drops what was not saved. */
  public void reload() {
    KnownHosts.DISK.execute(
        () -> {
          try {
            List<Host> stored = Workbench.shared().hosts().all();
            EventQueue.invokeLater(() -> display(stored));
          } catch (CudaException e) {
            EventQueue.invokeLater(() -> notice.setMessage(Optional.ofNullable(e.getMessage())));
          }
        });
  }

  private void display(List<Host> stored) {
    hosts.clear();
    stored.forEach(host -> hosts.put(host.name(), host));
    saved = Map.copyOf(hosts);
    listNames(selected().map(Host::name));
  }

  public boolean isChanged() {
    return !hosts.equals(saved);
  }

  public boolean canBeSaved() {
    return problem().isEmpty();
  }

  public void save() {
    Map<String, Host> before = saved;
    Map<String, Host> after = Map.copyOf(hosts);
    saved = after;
    KnownHosts.DISK.execute(
        () -> {
          Hosts store = Workbench.shared().hosts();
          try {
            for (String name : before.keySet()) {
              if (!after.containsKey(name)) {
                store.remove(name);
              }
            }
            for (Host host : after.values()) {
              if (!host.equals(before.get(host.name()))) {
                store.store(host);
              }
            }
          } catch (CudaException e) {
            Dialogs.showError(e);
          }
        });
    KnownHosts.refresh(() -> {});
  }

  private void addHost() {
    NotifyDescriptor.InputLine question =
        new NotifyDescriptor.InputLine(Bundle.AddHostLabel(), Bundle.AddHostTitle());
    if (NotifyDescriptor.OK_OPTION.equals(DialogDisplayer.getDefault().notify(question))) {
      Host host = new Host(question.getInputText().strip().replaceFirst("^ssh +", ""), Map.of());
      if (host.problem().isPresent()) {
        notice.setMessage(host.problem());
        return;
      }
      hosts.putIfAbsent(host.name(), host);
      listNames(Optional.of(host.name()));
    }
  }

  private void removeHost() {
    selected().ifPresent(host -> hosts.remove(host.name()));
    listNames(Optional.empty());
  }

  private void listNames(Optional<String> wanted) {
    names.clear();
    names.addAll(hosts.keySet());
    list.setSelectedIndex(Math.max(0, wanted.map(names::indexOf).orElse(0)));
    showSelection();
  }

  private Optional<Host> selected() {
    return Optional.ofNullable(list.getSelectedValue()).map(hosts::get);
  }

  private void edit(Host.Field setting, String value) {
    if (!filling) {
      selected().ifPresent(host -> hosts.put(host.name(), host.with(setting, value)));
      showState();
    }
  }

  private void showSelection() {
    filling = true;
    fields.forEach(
        (setting, field) ->
            field.setText(selected().flatMap(host -> host.get(setting)).orElse("")));
    slurm.setSelected(selected().filter(Host::usesSlurm).isPresent());
    filling = false;
    findings.setText("");
    showState();
  }

  private void showState() {
    boolean chosen = selected().isPresent();
    Set<Host.Field> always = Set.of(Host.Field.SET_UP, Host.Field.FOLDER);
    fields.forEach(
        (setting, field) ->
            field.setEnabled(chosen && (slurm.isSelected() || always.contains(setting))));
    List.of(slurm, remove, survey).forEach(control -> control.setEnabled(chosen));
    notice.setMessage(problem());
    onChange.run();
  }

  private Optional<String> problem() {
    return hosts.values().stream().flatMap(host -> host.problem().stream()).findFirst();
  }

  private void survey() {
    Host host = selected().orElseThrow();
    findings.setText(Bundle.Connecting());
    SURVEYS.execute(
        () -> {
          String text = describe(host);
          EventQueue.invokeLater(
              () -> {
                if (host.name().equals(list.getSelectedValue())) {
                  findings.setText(text);
                  findings.setCaretPosition(0);
                }
              });
        });
  }

  private static String describe(Host host) {
    try (Site site = Workbench.shared().site(host, Optional.of(new SshDialogs(host.name())))) {
      List<ListedCollection> tools = site.toolCollections();
      if (tools.isEmpty()) {
        return Bundle.NoToolkitThere();
      }
      DeviceOverview devices = site.inspectDevices();
      return Stream.concat(
              devices.trouble().stream(), devices.sheets().stream().map(DeviceSheet::title))
          .collect(Collectors.joining("\n", "", "\n" + CollectionSheet.text(tools, site)));
    } catch (CudaException e) {
      return String.valueOf(e.getMessage());
    }
  }
}
