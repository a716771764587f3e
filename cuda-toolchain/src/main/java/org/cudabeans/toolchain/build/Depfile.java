package org.cudabeans.toolchain.build;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.cudabeans.toolchain.store.Folders;

/** Reads the rule that {@code nvcc -MD} writes: a target, then one prerequisite a line. */
public final class Depfile {
  private Depfile() {}

  /**
   * Whether every prerequisite, named from {@code folder}, is older than the {@code stamp} file.
   */
  public static boolean isUnchangedSince(Path depfile, Path folder, Path stamp) throws IOException {
    try {
      FileTime start = Files.getLastModifiedTime(stamp);
      for (Path input : prerequisites(depfile)) {
        if (Folders.changeTime(folder.resolve(input)).compareTo(start) >= 0) {
          return false;
        }
      }
      return true;
    } catch (NoSuchFileException | InvalidPathException gone) {
      return false;
    }
  }

  private static List<Path> prerequisites(Path file) throws IOException {
    String rule = new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
    return rule.substring(rule.indexOf(" : ") + 2)
        .lines()
        .map(line -> (line.endsWith("\\") ? line.substring(0, line.length() - 1) : line).strip())
        .filter(name -> !name.isEmpty())
        .map(name -> Path.of(name.replace("\\ ", " ")))
        .toList();
  }
}
