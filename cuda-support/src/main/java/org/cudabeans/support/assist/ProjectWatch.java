package org.cudabeans.support.assist;

import java.nio.file.Path;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.cudabeans.support.file.OpeningRehearsal;
import org.cudabeans.support.run.BuildListener;
import org.cudabeans.support.run.BuildListeners;
import org.cudabeans.toolchain.project.BuildProducts;
import org.cudabeans.toolchain.project.CudaProject;
import org.cudabeans.toolchain.project.ProjectFiles;
import org.cudabeans.toolchain.project.ProjectSettings;
import org.netbeans.api.project.Project;
import org.netbeans.spi.project.ProjectServiceProvider;
import org.netbeans.spi.project.ui.ProjectOpenedHook;
import org.openide.filesystems.FileChangeAdapter;
import org.openide.filesystems.FileChangeListener;
import org.openide.filesystems.FileEvent;
import org.openide.filesystems.FileRenameEvent;
import org.openide.filesystems.FileUtil;
import org.openide.util.RequestProcessor;
import org.openide.windows.WindowManager;

/** Gives an open project its workspace, and tells that of all that can change the flags. */
@ProjectServiceProvider(service = ProjectOpenedHook.class, projectType = "org-cudabeans-project")
public final class ProjectWatch extends ProjectOpenedHook {
  private static final Set<String> BUILD_FILES =
      Set.of(ProjectFiles.CMAKE_LISTS, "CMakePresets.json", "CMakeUserPresets.json");

  /** Visiting all files at once would hold up the Projects window and the first editor. */
  private static final int OPENING_MILLIS = 2_000;

  private static final RequestProcessor FOLDERS = new RequestProcessor(ProjectWatch.class);

  private final CudaProject.InFolder project;
  private final FileChangeListener files = new Files();
  private final BuildListener builds = this::built;
  private volatile boolean open;
  private boolean listening;

  public ProjectWatch(Project owner) {
    project = new CudaProject.InFolder(FileUtil.toFile(owner.getProjectDirectory()).toPath());
  }

  @Override
  protected void projectOpened() {
    Workspaces.execute(() -> Workspaces.open(project));
    tell(Workspace::refreshSoon);
    Workspaces.start();
    OpeningRehearsal.planOnce();
    open = true;
    WindowManager.getDefault()
        .invokeWhenUIReady(
            () -> {
              Workspaces.TOOLS.execute(Setup::lookAhead);
              FOLDERS.post(this::listen, OPENING_MILLIS);
            });
    BuildListeners.add(builds);
  }

  @Override
  protected void projectClosed() {
    open = false;
    FOLDERS.execute(this::stopListening);
    BuildListeners.remove(builds);
    Workspaces.execute(() -> Workspaces.close(project));
  }

  /** Visits every folder that may hold sources. */
  private void listen() {
    if (open && !listening) {
      listening = true;
      FileUtil.addRecursiveListener(
          files,
          project.folder().toFile(),
          folder -> isSettings(folder.toPath()) || isUsers(folder.toPath()),
          () -> !open);
      tell(Workspace::refreshSoon);
    }
  }

  private void stopListening() {
    if (listening) {
      listening = false;
      FileUtil.removeRecursiveListener(files, project.folder().toFile());
    }
  }

  private void built(BuildListener.Result result) {
    if (result.project().equals(project)) {
      tell(
          workspace -> {
            if (workspace.isGuessing()) {
              workspace.refreshSoon();
            }
          });
    }
  }

  private void tell(Consumer<Workspace> news) {
    Workspaces.execute(() -> news.accept(Workspaces.of(project.folder())));
  }

  private static boolean setsFlags(Path file) {
    String name = String.valueOf(file.getFileName());
    return BUILD_FILES.contains(name)
        || ProjectFiles.MAKEFILE_NAMES.contains(name)
        || Set.of("mk", "cmake").contains(ProjectFiles.extension(file));
  }

  /** The chosen configuration is among them. */
  private boolean isSettings(Path file) {
    return Stream.of(ProjectSettings.SHARED_FILE, ProjectSettings.PRIVATE_FILE)
        .anyMatch(name -> project.folder().resolve(name).startsWith(file));
  }

  private boolean isUsers(Path file) {
    return Stream.iterate(file, Objects::nonNull, Path::getParent)
        .takeWhile(place -> !place.equals(project.folder()))
        .noneMatch(place -> ProjectFiles.isIgnoredFolder(place) || BuildProducts.isFolder(place));
  }

  private void review(FileEvent event, boolean cameOrWent) {
    boolean folder = event.getFile().isFolder();
    Editors.path(event.getFile())
        .filter(file -> file.startsWith(project.folder()))
        .ifPresent(file -> tell(workspace -> review(file, folder, cameOrWent, workspace)));
  }

  private void review(Path file, boolean folder, boolean cameOrWent, Workspace workspace) {
    if (isSettings(file) || ((folder || setsFlags(file)) && isUsers(file))) {
      workspace.refreshSoon();
    } else if (ProjectFiles.isSource(file) && isUsers(file)) {
      workspace.changedOnDisk(file);
      if (cameOrWent) {
        workspace.refreshSoon();
      }
    }
  }

  private final class Files extends FileChangeAdapter {
    @Override
    public void fileChanged(FileEvent event) {
      review(event, false);
    }

    @Override
    public void fileDataCreated(FileEvent event) {
      review(event, true);
    }

    @Override
    public void fileFolderCreated(FileEvent event) {
      review(event, true);
    }

    @Override
    public void fileDeleted(FileEvent event) {
      review(event, true);
    }

    @Override
    public void fileRenamed(FileRenameEvent event) {
      review(event, true);
    }
  }
}
