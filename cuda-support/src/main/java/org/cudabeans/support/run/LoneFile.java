package org.cudabeans.support.run;

import java.beans.PropertyChangeListener;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.swing.Icon;
import org.cudabeans.support.ui.Dialogs;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.project.CudaProject;
import org.cudabeans.toolchain.project.ProjectSettings;
import org.cudabeans.toolchain.store.Folders;
import org.netbeans.api.project.Project;
import org.netbeans.api.project.ProjectInformation;
import org.netbeans.api.project.ProjectManager;
import org.netbeans.api.project.ui.OpenProjects;
import org.netbeans.spi.project.ui.ProjectOpenedHook;
import org.openide.filesystems.FileObject;
import org.openide.filesystems.FileUtil;
import org.openide.util.ImageUtilities;
import org.openide.util.Lookup;
import org.openide.util.NbBundle.Messages;
import org.openide.util.RequestProcessor;
import org.openide.util.lookup.Lookups;
import org.openide.windows.WindowManager;

/**
 * A .cu file outside any project, posing as a project that is not open. That is how F6, F11 and the
 * emu=1 switch come to apply to it.
 */
final class LoneFile implements Project {
  private static final RequestProcessor OPENING = new RequestProcessor(LoneFile.class);
  private static final Map<Path, LoneFile> KNOWN = new ConcurrentHashMap<>();

  /** Shared by all lone files and kept with the user's settings, so their folders stay clean. */
  private static final BuildChoices CHOICES =
      new BuildChoices(
          new ProjectSettings(Workbench.shared().machine().settingsFolder().resolve("lone-files")));

  static {
    // Loading may probe the GPU, which must not happen during start-up.
    WindowManager.getDefault().invokeWhenUIReady(CHOICES::loadLater);
  }

  private final FileObject directory;
  private final CudaProject.SingleFile model;
  private final ProjectRunner runner;
  private final Lookup lookup;

  private LoneFile(Path file, FileObject directory) {
    this.directory = directory;
    model = new CudaProject.SingleFile(file, Folders.parent(file));
    Information information = new Information();
    runner = new ProjectRunner(model, information.getName(), CHOICES);
    lookup = Lookups.fixed(this, model, information, CHOICES, runner, new OpenFolderInstead());
  }

  /** For a file on disk. */
  static LoneFile of(FileObject file) {
    return KNOWN.computeIfAbsent(
        FileUtil.toFile(file).toPath(), path -> new LoneFile(path, file.getParent()));
  }

  /** Returns at once. */
  static void openAsProject(Path folder) {
    OPENING.execute(
        () -> {
          try {
            open(folder);
          } catch (CudaException e) {
            Dialogs.showError(e);
          }
        });
  }

  @Messages({"# {0} - folder", "CannotOpenFolder=Cannot open {0} as a project"})
  private static void open(Path folder) throws CudaException {
    FileObject directory = FileUtil.toFileObject(folder.toFile());
    try {
      Project project =
          directory == null ? null : ProjectManager.getDefault().findProject(directory);
      if (project == null) {
        throw new CudaException(
            Bundle.CannotOpenFolder(folder) + ". Move the file into a folder of its own.");
      }
      OpenProjects.getDefault().open(new Project[] {project}, false);
    } catch (IOException e) {
      throw new CudaException(Bundle.CannotOpenFolder(folder), e);
    }
  }

  ProjectRunner runner() {
    return runner;
  }

  @Override
  public FileObject getProjectDirectory() {
    return directory;
  }

  @Override
  public Lookup getLookup() {
    return lookup;
  }

  /** Select in Projects offers to open a file's owner. */
  private final class OpenFolderInstead extends ProjectOpenedHook {
    @Override
    protected void projectOpened() {
      OPENING.execute(() -> OpenProjects.getDefault().close(new Project[] {LoneFile.this}));
      openAsProject(model.folder());
    }

    @Override
    protected void projectClosed() {}
  }

  private final class Information implements ProjectInformation {
    @Override
    public String getName() {
      return String.valueOf(model.file().getFileName());
    }

    @Override
    public String getDisplayName() {
      return getName();
    }

    @Override
    public Icon getIcon() {
      return ImageUtilities.loadImageIcon("org/cudabeans/support/file/cuda-source.svg", false);
    }

    @Override
    public Project getProject() {
      return LoneFile.this;
    }

    @Override
    public void addPropertyChangeListener(PropertyChangeListener listener) {}

    @Override
    public void removePropertyChangeListener(PropertyChangeListener listener) {}
  }
}
