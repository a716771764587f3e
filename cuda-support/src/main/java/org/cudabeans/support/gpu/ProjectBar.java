package org.cudabeans.support.gpu;

import java.awt.BorderLayout;
import java.awt.EventQueue;
import java.beans.PropertyChangeListener;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;
import javax.swing.JButton;
import javax.swing.JComboBox;
import javax.swing.JLabel;
import javax.swing.JPanel;
import org.cudabeans.support.run.BuildChoices;
import org.cudabeans.support.ui.Controls;
import org.cudabeans.support.ui.Dialogs;
import org.cudabeans.support.ui.TextRows;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.device.Device;
import org.cudabeans.toolchain.project.CudaProject;
import org.cudabeans.toolchain.project.ProjectSettings;
import org.netbeans.api.project.Project;
import org.netbeans.api.project.ProjectUtils;
import org.netbeans.api.project.ui.OpenProjects;
import org.openide.util.NbBundle.Messages;
import org.openide.util.RequestProcessor;

/** Makes the selected device the one that an open project builds for and runs on. */
@Messages({
  "ProjectLabel=Pro&ject:",
  "UseDevice=&Use This Device",
  "# {0} - project",
  "# {1} - device",
  "DeviceChosen=Project {0} now builds for and runs on {1}."
})
final class ProjectBar extends JPanel {
  private static final RequestProcessor DISK = new RequestProcessor(ProjectBar.class);

  private final JComboBox<Project> projects = new JComboBox<>();
  private final JButton use = Controls.button(Bundle.UseDevice(), this::useDevice);
  private final JLabel outcome = Controls.plain(new JLabel());
  private final PropertyChangeListener onOpenProjects =
      event -> EventQueue.invokeLater(this::listProjects);
  private Optional<Device> device = Optional.empty();
  private Optional<String> host = Optional.empty();

  ProjectBar() {
    super(new BorderLayout(8, 0));
    projects.setRenderer(new TextRows<>(ProjectBar::name));
    JPanel controls = new JPanel(new BorderLayout(8, 0));
    controls.add(Controls.labelFor(projects, Bundle.ProjectLabel()), BorderLayout.LINE_START);
    controls.add(projects, BorderLayout.CENTER);
    controls.add(use, BorderLayout.LINE_END);
    add(controls, BorderLayout.LINE_START);
    add(outcome, BorderLayout.CENTER);
  }

  @Override
  public void addNotify() {
    super.addNotify();
    OpenProjects.getDefault().addPropertyChangeListener(onOpenProjects);
    listProjects();
  }

  @Override
  public void removeNotify() {
    OpenProjects.getDefault().removePropertyChangeListener(onOpenProjects);
    super.removeNotify();
  }

  void setDevice(Optional<Device> selected, Optional<String> itsHost) {
    host = itsHost;
    device = selected;
    projects.setEnabled(projects.getItemCount() > 0);
    use.setEnabled(device.isPresent() && projects.isEnabled());
  }

  private void listProjects() {
    Object before = projects.getSelectedItem();
    projects.removeAllItems();
    Stream.of(OpenProjects.getDefault().getOpenProjects())
        .filter(project -> project.getLookup().lookup(CudaProject.InFolder.class) != null)
        .sorted(Comparator.comparing(ProjectBar::name, String.CASE_INSENSITIVE_ORDER))
        .forEach(projects::addItem);
    Object wanted = before != null ? before : OpenProjects.getDefault().getMainProject();
    if (wanted != null) {
      projects.setSelectedItem(wanted);
    }
    outcome.setText("");
    setDevice(device, host);
  }

  private void useDevice() {
    Project project = projects.getItemAt(projects.getSelectedIndex());
    Optional<String> place = host;
    device.ifPresent(chosen -> DISK.execute(() -> store(project, chosen, place)));
  }

  private void store(Project project, Device chosen, Optional<String> place) {
    try {
      ProjectSettings settings = project.getLookup().lookup(CudaProject.InFolder.class).settings();
      settings.setHost(place);
      settings.chooseDevice(chosen);
      project.getLookup().lookup(BuildChoices.class).loadLater();
      String done = Bundle.DeviceChosen(name(project), chosen.name());
      EventQueue.invokeLater(() -> outcome.setText(done));
    } catch (CudaException e) {
      Dialogs.showError(e);
    }
  }

  private static String name(Project project) {
    return ProjectUtils.getInformation(project).getDisplayName();
  }
}
