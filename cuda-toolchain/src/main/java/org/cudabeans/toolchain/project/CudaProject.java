package org.cudabeans.toolchain.project;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.store.Folders;
import org.cudabeans.toolchain.toolkit.ToolChoice;

/** Something that can be built and run. Opening one runs nothing from it. */
public sealed interface CudaProject {
  /** The folder that builds and runs start in. */
  Path folder();

  String name();

  /** What the project's settings say for a configuration. */
  Configured configured(Configuration configuration) throws CudaException;

  /** What was {@code asked} for, or if that is the default, what the project names. */
  default ToolChoice tools(Configuration configuration, ToolChoice asked) throws CudaException {
    return asked instanceof ToolChoice.Default && this instanceof InFolder project
        ? project.settings().tools(configuration)
        : asked;
  }

  /** A folder of any {@link ProjectKind}. */
  record InFolder(Path folder) implements CudaProject {
    @Override
    public String name() {
      return String.valueOf(folder.getFileName());
    }

    public ProjectSettings settings() {
      return new ProjectSettings(folder);
    }

    @Override
    public Configured configured(Configuration configuration) throws CudaException {
      return settings().configured(configuration);
    }
  }

  /** One .cu file, whose build output goes to the cache. */
  record SingleFile(Path file, Path folder) implements CudaProject {
    @Override
    public String name() {
      return ProjectFiles.stem(file);
    }

    @Override
    public Configured configured(Configuration configuration) {
      return new Configured(folder, Map.of());
    }
  }

  /** Cheap enough to be asked of every folder in a file chooser. */
  static boolean isProject(Path folder) {
    return FolderClaim.claims(folder);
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
      if (!ProjectFiles.isCuda(absolute)) {
        throw new CudaException(path + " is neither a project folder nor a .cu file.");
      }
      return new SingleFile(absolute, workingFolder);
    }
    // A folder that was named outright needs no claim, only something to build.
    if (!isProject(absolute)
        && !ProjectKind.hasBuildFile(absolute)
        && Folders.list(absolute, "*.[cC][uU]").isEmpty()) {
      throw new CudaException(
          absolute
              + " is not a CUDA project: it has no Makefile, CMakeLists.txt or .cu file. Start one with \"cudabeans new DIR\".");
    }
    return new InFolder(absolute);
  }
}
