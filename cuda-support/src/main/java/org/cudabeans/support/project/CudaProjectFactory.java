package org.cudabeans.support.project;

import java.io.File;
import java.nio.file.Path;
import org.cudabeans.toolchain.project.CudaProject;
import org.jspecify.annotations.Nullable;
import org.netbeans.api.project.Project;
import org.netbeans.api.project.ProjectManager;
import org.netbeans.spi.project.ProjectFactory;
import org.netbeans.spi.project.ProjectFactory2;
import org.netbeans.spi.project.ProjectState;
import org.openide.filesystems.FileObject;
import org.openide.filesystems.FileUtil;
import org.openide.util.ImageUtilities;
import org.openide.util.Lookup;
import org.openide.util.lookup.ServiceProvider;

/** Tells NetBeans which folders are CUDA projects. */
@ServiceProvider(service = ProjectFactory.class)
public final class CudaProjectFactory implements ProjectFactory2 {
  @Override
  public boolean isProject(FileObject directory) {
    File folder = FileUtil.toFile(directory);
    return folder != null && CudaProject.isProject(folder.toPath()) && !isOfAnotherType(directory);
  }

  /** No position can put a factory after those that state none, so this one asks the others. */
  static boolean isOfAnotherType(FileObject directory) {
    return Lookup.getDefault().lookupAll(ProjectFactory.class).stream()
        .anyMatch(other -> !(other instanceof CudaProjectFactory) && other.isProject(directory));
  }

  /** Makes NetBeans see a project that was just written to the disk. */
  public static FileObject newProjectFolder(Path folder) {
    FileUtil.refreshFor(folder.toFile());
    // A folder that was already there may be remembered as no project.
    ProjectManager.getDefault().clearNonProjectCache();
    return FileUtil.toFileObject(FileUtil.normalizeFile(folder.toFile()));
  }

  @Override
  public ProjectManager.@Nullable Result isProject2(FileObject directory) {
    return isProject(directory)
        ? new ProjectManager.Result(ImageUtilities.loadImageIcon(IdeProject.ICON, false))
        : null;
  }

  @Override
  public @Nullable Project loadProject(FileObject directory, ProjectState state) {
    return isProject(directory) ? new IdeProject(directory, state) : null;
  }

  @Override
  public void saveProject(Project project) {
    // Each setting is written when it changes.
  }
}
