package org.cudabeans.toolchain.project;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.cudabeans.toolchain.store.Folders;

/**
 * Decides whether a folder is a CUDA project. A file chooser asks this of every folder it shows, so
 * it reads a bounded number of names and runs nothing.
 */
public final class FolderClaim {
  private static final int MAX_NAMES = 3000;
  private static final int MAX_DEPTH = 3;
  private static final int MAX_ANCESTORS = 6;
  private static final int BYTES_READ = 64 << 10;
  private static final List<String> OTHER_PROJECT_TYPES =
      List.of(
          "nbproject/project.xml",
          "pom.xml",
          "build.gradle",
          "build.gradle.kts",
          "settings.gradle",
          "settings.gradle.kts",
          "Cargo.toml");
  private static final Pattern BUILDS_CUDA =
      Pattern.compile("(?m)^[^#\\n]*?(\\bnvcc\\b|\\bNVCC\\b|\\bCUDA\\b|\\.cu\\b)");

  private FolderClaim() {}

  /** The file that makes the folder a project of another type, such as pom.xml. */
  public static Optional<String> otherType(Path folder) {
    return OTHER_PROJECT_TYPES.stream()
        .filter(name -> Files.exists(folder.resolve(name)))
        .findFirst();
  }

  public static boolean claims(Path folder) {
    if (otherType(folder).isPresent()) {
      return false;
    }
    if (Files.isRegularFile(folder.resolve(ProjectSettings.SHARED_FILE))) {
      return true;
    }
    if (ProjectKind.hasBuildFile(folder)) {
      return buildsCuda(folder) && !isCmakeOutput(folder);
    }
    return (holdsCuda(folder, 1) || holdsCuda(folder.resolve("src"), 1))
        && !isCommonPlace(folder)
        && !liesInsideAProject(folder);
  }

  private static boolean isCmakeOutput(Path folder) {
    return !ProjectKind.hasCmakeProject(folder) && Files.isDirectory(folder.resolve("CMakeFiles"));
  }

  private static boolean buildsCuda(Path folder) {
    Stream<Path> buildFiles =
        Stream.concat(
            ProjectFiles.makefile(folder).stream(),
            Stream.of(folder.resolve(ProjectFiles.CMAKE_LISTS)));
    return buildFiles.anyMatch(
            file -> BUILDS_CUDA.matcher(ProjectFiles.start(file, BYTES_READ)).find())
        || holdsCuda(folder, MAX_DEPTH + 1)
        || ClassicSdk.of(folder).isPresent();
  }

  /** Breadth first, so that the limit cuts off the deepest names. */
  private static boolean holdsCuda(Path root, int levels) {
    Deque<Path> folders = new ArrayDeque<>(List.of(root));
    int names = 0;
    while (!folders.isEmpty() && names < MAX_NAMES) {
      try (DirectoryStream<Path> entries = Files.newDirectoryStream(folders.remove())) {
        for (Iterator<Path> next = entries.iterator();
            next.hasNext() && names < MAX_NAMES;
            names++) {
          Path entry = next.next();
          if (ProjectFiles.isCuda(entry)) {
            return true;
          }
          if (entry.getNameCount() - root.getNameCount() < levels
              && !ProjectFiles.isIgnoredFolder(entry)
              && Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
            folders.add(entry);
          }
        }
      } catch (IOException | DirectoryIteratorException closed) {
        names++;
      }
    }
    return false;
  }

  /** A stray .cu file does not make a project of the home folder. */
  private static boolean isCommonPlace(Path folder) {
    Path home = Path.of(System.getProperty("user.home"));
    return Stream.of(
            home,
            home.resolve("Desktop"),
            home.resolve("Downloads"),
            home.resolve("Documents"),
            Path.of(System.getProperty("java.io.tmpdir")))
        .anyMatch(place -> place.startsWith(folder));
  }

  /** Such a folder is one of its project's source folders. */
  private static boolean liesInsideAProject(Path folder) {
    if (folder.endsWith("src") && !isCommonPlace(Folders.parent(folder))) {
      return true;
    }
    return Stream.iterate(Folders.parent(folder), Folders::parent)
        .limit(MAX_ANCESTORS)
        .takeWhile(ancestor -> !isCommonPlace(ancestor))
        .anyMatch(
            ancestor ->
                ProjectKind.hasBuildFile(ancestor)
                    || Files.exists(ancestor.resolve(ProjectSettings.SHARED_FILE)));
  }
}
