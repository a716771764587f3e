package org.cudabeans.toolchain.project;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.toolkit.ToolChoice;

/** Something that can be built and run. Opening one runs nothing from it. */
public sealed interface CudaProject {
  /** The folder that builds and runs start in. */
  Path folder();

  String name();

  /** What was {@code asked} for, or if that is the default, what the project names. */
  default ToolChoice tools(Configuration configuration, ToolChoice asked) throws CudaException {
    return asked instanceof ToolChoice.Default && this instanceof Generated generated
        ? generated.settings().tools(configuration)
        : asked;
  }

  /** A project that CudaBeans created: a short Makefile over our common.mk. */
  record Generated(Path folder) implements CudaProject {
    @Override
    public String name() {
      return String.valueOf(folder.getFileName());
    }

    public ProjectSettings settings() {
      return new ProjectSettings(folder);
    }
  }

  /** One .cu file, whose build output goes to the cache. */
  record SingleFile(Path file, Path folder) implements CudaProject {
    @Override
    public String name() {
      String name = file.getFileName().toString();
      return name.substring(0, name.lastIndexOf('.'));
    }
  }

  /** Costs one look at the disk, so it may be asked of every folder in a file chooser. */
  static boolean isProject(Path folder) {
    return Files.isRegularFile(folder.resolve(ProjectSettings.SHARED_FILE));
  }

  /** Opens the folder or file that a user named while in {@code workingFolder}. */
  static CudaProject open(Path path, Path workingFolder) throws CudaException {
    Path absolute;
    try {
      absolute = workingFolder.resolve(path).toRealPath();
    } catch (IOException e) {
      throw new CudaException("Cannot open " + path, e);
    }
    if (!Files.isDirectory(absolute)) {
      if (!absolute.getFileName().toString().matches("(?is).+\\.cu")) {
        throw new CudaException(path + " is neither a project folder nor a .cu file.");
      }
      return new SingleFile(absolute, workingFolder);
    }
    if (!isProject(absolute)) {
      throw new CudaException(
          absolute
              + " is not a CUDA project: name a .cu file, or start with \"cudabeans new DIR\".");
    }
    return new Generated(absolute);
  }
}
