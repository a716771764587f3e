package org.cudabeans.support.project;

import java.io.File;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.netbeans.api.project.Project;
import org.netbeans.spi.project.FileOwnerQueryImplementation;
import org.openide.filesystems.FileObject;
import org.openide.filesystems.FileUtil;
import org.openide.util.Utilities;
import org.openide.util.lookup.ServiceProvider;

/**
 * Gives a file to the nearest open CUDA project. NetBeans' own rule, the nearest folder that could
 * be a project, would hand it to any subfolder with a Makefile.
 */
@ServiceProvider(service = FileOwnerQueryImplementation.class, position = 90)
public final class FileOwnership implements FileOwnerQueryImplementation {
  private static final Map<FileObject, Project> OPEN = new ConcurrentHashMap<>();

  static void opened(Project project) {
    OPEN.put(project.getProjectDirectory(), project);
  }

  static void closed(Project project) {
    OPEN.remove(project.getProjectDirectory(), project);
  }

  @Override
  public @Nullable Project getOwner(FileObject file) {
    List<FileObject> between = new ArrayList<>();
    FileObject folder = file.isFolder() ? file : file.getParent();
    for (; folder != null; folder = folder.getParent()) {
      Project open = OPEN.get(folder);
      if (open != null) {
        return between.stream().anyMatch(CudaProjectFactory::isOfAnotherType) ? null : open;
      }
      between.add(folder);
    }
    return null;
  }

  /** The file need not exist. */
  @Override
  public @Nullable Project getOwner(URI uri) {
    if (OPEN.isEmpty() || !"file".equals(uri.getScheme())) {
      return null;
    }
    File file = FileUtil.normalizeFile(Utilities.toFile(uri));
    for (; file != null; file = file.getParentFile()) {
      FileObject existing = FileUtil.toFileObject(file);
      if (existing != null) {
        return getOwner(existing);
      }
    }
    return null;
  }
}
