package org.cudabeans.support.run;

import java.io.File;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.cudabeans.toolchain.project.CudaProject;
import org.cudabeans.toolchain.project.ProjectFiles;
import org.cudabeans.toolchain.project.ProjectKind;
import org.cudabeans.toolchain.project.ProjectSettings;
import org.jspecify.annotations.Nullable;
import org.netbeans.api.project.FileOwnerQuery;
import org.netbeans.api.project.Project;
import org.netbeans.spi.project.FileOwnerQueryImplementation;
import org.netbeans.spi.project.ProjectServiceProvider;
import org.netbeans.spi.project.ui.ProjectOpenedHook;
import org.openide.filesystems.FileObject;
import org.openide.filesystems.FileUtil;
import org.openide.util.lookup.ServiceProvider;

/**
 * Decides which .cu files are a {@link LoneFile}. Almost any folder with such a file could be
 * opened as a project, so one without build file or settings counts only while it is open.
 */
@ServiceProvider(service = FileOwnerQueryImplementation.class, position = 10)
public final class LoneFileOwner implements FileOwnerQueryImplementation {
  /** Kept here, since this query is asked under locks that the list of open projects takes too. */
  private static final Set<FileObject> OPEN = ConcurrentHashMap.newKeySet();

  @Override
  public @Nullable Project getOwner(URI file) {
    return null;
  }

  @Override
  public @Nullable Project getOwner(FileObject file) {
    if (file.isFolder() || OPEN.contains(file.getParent())) {
      return null;
    }
    File onDisk = FileUtil.toFile(file);
    if (onDisk == null || !ProjectFiles.isCuda(onDisk.toPath())) {
      return null;
    }
    Project around = FileOwnerQuery.getOwner(file.getParent());
    return around == null || isMereFolder(around) ? LoneFile.of(file) : null;
  }

  private static boolean isMereFolder(Project project) {
    CudaProject.InFolder model = project.getLookup().lookup(CudaProject.InFolder.class);
    if (model == null || OPEN.contains(project.getProjectDirectory())) {
      return false;
    }
    Path folder = model.folder();
    return !ProjectKind.hasBuildFile(folder)
        && !Files.exists(folder.resolve(ProjectSettings.SHARED_FILE));
  }

  /** Notes which projects are open. */
  @ProjectServiceProvider(service = ProjectOpenedHook.class, projectType = "org-cudabeans-project")
  public static final class Presence extends ProjectOpenedHook {
    private final Project project;

    public Presence(Project project) {
      this.project = project;
    }

    @Override
    protected void projectOpened() {
      OPEN.add(project.getProjectDirectory());
    }

    @Override
    protected void projectClosed() {
      OPEN.remove(project.getProjectDirectory());
    }
  }
}
