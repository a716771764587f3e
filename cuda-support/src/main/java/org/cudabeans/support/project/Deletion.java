package org.cudabeans.support.project;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.cudabeans.toolchain.project.ProjectSettings;
import org.netbeans.spi.project.DeleteOperationImplementation;
import org.netbeans.spi.project.ProjectState;
import org.openide.filesystems.FileObject;

/**
 * What Delete removes: our settings, and all else only with "Also delete sources". Never cleans.
 */
record Deletion(FileObject directory, ProjectState state) implements DeleteOperationImplementation {
  @Override
  public List<FileObject> getMetadataFiles() {
    return existing(
        ProjectSettings.SHARED_FILE, ProjectSettings.PRIVATE_FILE, "nbproject/private/.gitignore");
  }

  @Override
  public List<FileObject> getDataFiles() {
    return List.of(directory.getChildren());
  }

  @Override
  public void notifyDeleting() {}

  @Override
  public void notifyDeleted() throws IOException {
    for (FileObject folder : existing("nbproject/private", "nbproject")) {
      if (folder.getChildren().length == 0) {
        folder.delete();
      }
    }
    state.notifyDeleted();
  }

  private List<FileObject> existing(String... paths) {
    return Stream.of(paths).map(directory::getFileObject).filter(Objects::nonNull).toList();
  }
}
