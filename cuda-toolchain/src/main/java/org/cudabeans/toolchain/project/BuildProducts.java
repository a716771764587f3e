package org.cudabeans.toolchain.project;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.regex.Pattern;
import org.cudabeans.toolchain.store.Folders;

/**
 * Tells what builds leave behind from what people write. Reads the disk where a name is unclear.
 */
public final class BuildProducts {
  private static final Pattern FOLDER_NAME = Pattern.compile("bin|obj|build|cmake-build-.*");
  private static final Pattern SHARED_LIBRARY = Pattern.compile(".*\\.so(\\.\\d+)*");
  private static final Set<String> OBJECTS = Set.of("o", "a", "cu_o", "cubin", "fatbin", "gch");
  private static final Set<String> PROGRAMS = Set.of("", "out", "emu", "exe", "bin", "x");

  private BuildProducts() {}

  /** A folder that merely has such a name, but holds sources, is none. */
  public static boolean isFolder(Path folder) {
    if (folder.endsWith("CMakeFiles")) {
      return true;
    }
    if (Files.exists(folder.resolve("CMakeCache.txt"))) {
      return !Files.exists(folder.resolve(ProjectFiles.CMAKE_LISTS));
    }
    return FOLDER_NAME.matcher(String.valueOf(folder.getFileName())).matches()
        && Files.isDirectory(folder)
        && Folders.list(folder, "*").stream().noneMatch(ProjectFiles::isSource);
  }

  /** An object file, a library or a compiled program. Scripts are none. */
  public static boolean isFile(Path file) {
    return OBJECTS.contains(ProjectFiles.extension(file))
        || SHARED_LIBRARY.matcher(String.valueOf(file.getFileName())).matches()
        || isProgram(file);
  }

  public static boolean isProgram(Path file) {
    return PROGRAMS.contains(ProjectFiles.extension(file))
        && ProjectFiles.start(file, 4).equals("\177ELF");
  }
}
