package org.cudabeans.toolchain.project;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.store.Folders;

/** Tells a project's files apart by name, and reads them as people save them. */
public final class ProjectFiles {
  /** In the order in which make looks for them. */
  public static final List<String> MAKEFILE_NAMES = List.of("GNUmakefile", "makefile", "Makefile");

  public static final String CMAKE_LISTS = "CMakeLists.txt";

  private static final int MAX_ENTRIES = 200_000;
  private static final int MAX_DEPTH = 64;
  private static final int MAX_TEXT_BYTES = 8 << 20;
  private static final Set<String> UNITS = Set.of("cu", "cpp", "cc", "cxx", "c");
  private static final Set<String> HEADERS = Set.of("cuh", "h", "hpp", "hh", "hxx", "inl", "inc");

  private ProjectFiles() {}

  /** In lower case. */
  public static String extension(Path file) {
    String name = String.valueOf(file.getFileName());
    int dot = name.lastIndexOf('.');
    return dot <= 0 ? "" : name.substring(dot + 1).toLowerCase(Locale.ROOT);
  }

  public static String stem(Path file) {
    String name = String.valueOf(file.getFileName());
    return extension(file).isEmpty() ? name : name.substring(0, name.lastIndexOf('.'));
  }

  public static boolean isCuda(Path file) {
    return extension(file).equals("cu");
  }

  /** Whether it is compiled by itself, unlike a header. */
  public static boolean isUnit(Path file) {
    return UNITS.contains(extension(file));
  }

  public static boolean isSource(Path file) {
    return isUnit(file) || HEADERS.contains(extension(file));
  }

  public static Optional<Path> makefile(Path folder) {
    return MAKEFILE_NAMES.stream().map(folder::resolve).filter(Files::isRegularFile).findFirst();
  }

  /** Hidden folders, ours and CMake's build folders hold nothing of the user's. */
  public static boolean isIgnoredFolder(Path folder) {
    String name = String.valueOf(folder.getFileName());
    return name.startsWith(".")
        || Set.of("nbproject", "node_modules", "CMakeFiles", "__MACOSX").contains(name);
  }

  /** Every source below {@code root}, sorted, outside the subfolders that are {@code skipped}. */
  public static List<Path> sources(Path root, Predicate<Path> skipped) throws CudaException {
    return below(root, ProjectFiles::isSource, skipped);
  }

  /** The same for the files that are {@code wanted}. */
  public static List<Path> below(Path root, Predicate<Path> wanted, Predicate<Path> skipped)
      throws CudaException {
    List<Path> sources = new ArrayList<>();
    Deque<Path> folders = new ArrayDeque<>(List.of(root));
    int entries = 0;
    while (!folders.isEmpty()) {
      for (Path entry : Folders.list(folders.pop(), "*")) {
        if (++entries > MAX_ENTRIES || entry.getNameCount() - root.getNameCount() > MAX_DEPTH) {
          throw new CudaException(
              "%s holds more than %s files or %s levels of folders; open the folder of one project."
                  .formatted(root, MAX_ENTRIES, MAX_DEPTH));
        }
        if (wanted.test(entry)
            && !entry.getFileName().toString().startsWith(".")
            && Files.isRegularFile(entry)) {
          sources.add(entry);
        } else if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)
            && !isIgnoredFolder(entry)
            && !skipped.test(entry)) {
          folders.push(entry);
        }
      }
    }
    Collections.sort(sources);
    return sources;
  }

  /** For searching, not for writing back: no byte-order mark or CR, and empty if unreadable. */
  public static String text(Path file) {
    return start(file, MAX_TEXT_BYTES);
  }

  /** Like {@link #text}, but only the first bytes. */
  public static String start(Path file, int bytes) {
    if (!Files.isRegularFile(file)) {
      return "";
    }
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(bytes), StandardCharsets.UTF_8)
          .replace("\uFEFF", "")
          .replace("\r\n", "\n")
          .replace('\r', '\n');
    } catch (IOException unreadable) {
      return "";
    }
  }
}
