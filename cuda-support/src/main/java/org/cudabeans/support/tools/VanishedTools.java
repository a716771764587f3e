package org.cudabeans.support.tools;

import java.awt.event.WindowEvent;
import java.awt.event.WindowFocusListener;
import java.beans.PropertyChangeListener;
import java.beans.PropertyChangeSupport;
import java.io.File;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.swing.event.ChangeEvent;
import javax.swing.event.ChangeListener;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.project.Configuration;
import org.cudabeans.toolchain.project.CudaProject;
import org.cudabeans.toolchain.project.ProjectSettings;
import org.cudabeans.toolchain.project.Setting;
import org.cudabeans.toolchain.toolkit.ToolChoice;
import org.jspecify.annotations.Nullable;
import org.netbeans.api.project.Project;
import org.netbeans.api.project.ui.ProjectProblems;
import org.netbeans.spi.project.ProjectServiceProvider;
import org.netbeans.spi.project.ui.ProjectOpenedHook;
import org.netbeans.spi.project.ui.ProjectProblemsProvider;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionReferences;
import org.openide.awt.Notification;
import org.openide.filesystems.FileChangeAdapter;
import org.openide.filesystems.FileEvent;
import org.openide.filesystems.FileUtil;
import org.openide.util.Lookup;
import org.openide.util.NbBundle.Messages;
import org.openide.util.RequestProcessor;
import org.openide.windows.WindowManager;

/**
 * Reports the tools that an open project names and this machine lacks. Only looks whether a named
 * path exists, so it is safe on a project that is not trusted.
 */
@ProjectServiceProvider(
    service = {ProjectProblemsProvider.class, ProjectOpenedHook.class},
    projectType = "org-cudabeans-project")
@ActionReferences(
    @ActionReference(
        path = "Projects/org-cudabeans-project/Actions",
        id =
            @ActionID(
                category = "Project",
                id = "org.netbeans.modules.project.ui.problems.BrokenProjectActionFactory"),
        position = 700))
@Messages({
  "VanishedInProject=Missing CUDA tools",
  "# {0} - configuration",
  "VanishedInConfiguration=Missing CUDA tools for {0}",
  "# {0} - cause",
  "VanishedDescription={0}<br>Resolve lets you choose another tool collection or nvcc.",
  "# {0} - project",
  "VanishedTitle=Project {0} names CUDA tools that are missing",
  "VanishedLink=Resolve the problem..."
})
public final class VanishedTools extends ProjectOpenedHook implements ProjectProblemsProvider {
  private static final RequestProcessor WORKER = new RequestProcessor(VanishedTools.class);
  private static final int QUIET_MILLIS = 100;

  private final PropertyChangeSupport changes = new PropertyChangeSupport(this);
  private final RequestProcessor.Task check = WORKER.create(this::check);
  private final Project owner;
  private final CudaProject.InFolder project;
  private final Triggers triggers = new Triggers();
  private volatile List<ProjectProblem> problems = List.of();
  private volatile boolean open;
  private @Nullable Notification notification;

  public VanishedTools(Lookup capabilities) {
    owner = capabilities.lookup(Project.class);
    project = capabilities.lookup(CudaProject.InFolder.class);
  }

  @Override
  public List<ProjectProblem> getProblems() {
    return problems;
  }

  @Override
  public void addPropertyChangeListener(PropertyChangeListener listener) {
    changes.addPropertyChangeListener(listener);
  }

  @Override
  public void removePropertyChangeListener(PropertyChangeListener listener) {
    changes.removePropertyChangeListener(listener);
  }

  @Override
  protected void projectOpened() {
    open = true;
    // Listening for a file that is missing lists the folder above it, which may be large.
    WORKER.execute(
        () -> settingsFiles().forEach(file -> FileUtil.addFileChangeListener(triggers, file)));
    CollectionChanges.addListener(triggers);
    WindowManager.getDefault()
        .invokeWhenUIReady(
            () -> {
              WindowManager.getDefault().getMainWindow().addWindowFocusListener(triggers);
              check.schedule(0);
            });
  }

  @Override
  protected void projectClosed() {
    open = false;
    check.schedule(0);
    WORKER.execute(
        () -> settingsFiles().forEach(file -> FileUtil.removeFileChangeListener(triggers, file)));
    CollectionChanges.removeListener(triggers);
    WindowManager.getDefault()
        .invokeWhenUIReady(
            () -> WindowManager.getDefault().getMainWindow().removeWindowFocusListener(triggers));
  }

  private List<File> settingsFiles() {
    return Stream.of(ProjectSettings.SHARED_FILE, ProjectSettings.PRIVATE_FILE)
        .map(name -> FileUtil.normalizeFile(project.folder().resolve(name).toFile()))
        .toList();
  }

  private void check() {
    List<ProjectProblem> found;
    try {
      found = open ? find() : List.of();
    } catch (CudaException damagedSettings) {
      // That is no vanished tool, and the next build names the file and the cause.
      found = List.of();
    }
    if (!found.equals(problems)) {
      problems = found;
      changes.firePropertyChange(PROP_PROBLEMS, null, null);
      updateNotification();
    }
  }

  /** NetBeans itself only alerts to what is known as a project opens, which is before any check. */
  private void updateNotification() {
    if (problems.isEmpty() && notification != null) {
      notification.clear();
      notification = null;
    } else if (!problems.isEmpty() && notification == null) {
      notification =
          Warnings.show(
              Bundle.VanishedTitle(project.name()),
              Bundle.VanishedLink(),
              event -> ProjectProblems.showCustomizer(owner));
    }
  }

  private List<ProjectProblem> find() throws CudaException {
    Map<Optional<Configuration>, ToolChoice> named = new LinkedHashMap<>();
    for (Configuration configuration : Configuration.values()) {
      named.put(scopeOfTools(configuration), project.settings().tools(configuration));
    }
    List<ProjectProblem> found = new ArrayList<>();
    for (Map.Entry<Optional<Configuration>, ToolChoice> choice : named.entrySet()) {
      Workbench.shared()
          .toolCollections()
          .vanished(choice.getValue())
          .ifPresent(cause -> found.add(problem(choice.getKey(), cause)));
    }
    return found;
  }

  private Optional<Configuration> scopeOfTools(Configuration configuration) throws CudaException {
    Optional<Configuration> own = Optional.of(configuration);
    boolean namesItsOwn =
        project.settings().stored(Setting.NVCC, own).isPresent()
            || project.settings().stored(Setting.TOOL_COLLECTION, own).isPresent();
    return namesItsOwn ? own : Optional.empty();
  }

  private ProjectProblem problem(Optional<Configuration> scope, String cause) {
    return ProjectProblem.createError(
        scope
            .map(configuration -> Bundle.VanishedInConfiguration(configuration.displayName()))
            .orElse(Bundle.VanishedInProject()),
        Bundle.VanishedDescription(asHtml(cause)),
        new ToolsResolver(project, scope, cause, check));
  }

  /** NetBeans shows a description as HTML, and a cause quotes the project's settings. */
  private static String asHtml(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;");
  }

  /** Toolkits come and go outside the IDE, so returning to its window counts as a change. */
  private final class Triggers extends FileChangeAdapter
      implements ChangeListener, WindowFocusListener {
    @Override
    public void stateChanged(ChangeEvent event) {
      check.schedule(QUIET_MILLIS);
    }

    @Override
    public void windowGainedFocus(WindowEvent event) {
      check.schedule(QUIET_MILLIS);
    }

    @Override
    public void windowLostFocus(WindowEvent event) {}

    @Override
    public void fileChanged(FileEvent event) {
      check.schedule(QUIET_MILLIS);
    }

    @Override
    public void fileDataCreated(FileEvent event) {
      check.schedule(QUIET_MILLIS);
    }

    @Override
    public void fileDeleted(FileEvent event) {
      check.schedule(QUIET_MILLIS);
    }
  }
}
