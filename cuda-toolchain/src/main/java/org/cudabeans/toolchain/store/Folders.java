package org.cudabeans.toolchain.store;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/** Listing and removing folders. */
public final class Folders {
  private static final Pattern NUMBER = Pattern.compile("\\d{1,9}");

  private Folders() {}

  /** The sorted entries that match {@code glob}; none if the folder is absent or closed to us. */
  public static List<Path> list(Path folder, String glob) {
    List<Path> entries = new ArrayList<>();
    try (DirectoryStream<Path> stream = Files.newDirectoryStream(folder, glob)) {
      stream.forEach(entries::add);
    } catch (IOException | DirectoryIteratorException unreadable) {
      return List.of();
    }
    Collections.sort(entries);
    return entries;
  }

  /**
   * What exists below {@code base} for a pattern with one glob for each level, such as {@code
   * opt/cuda-*}. Higher versions come first.
   */
  public static List<Path> expand(Path base, String pattern) {
    List<Path> found = List.of(base);
    for (String level : pattern.split("/", -1)) {
      boolean literal = level.chars().noneMatch(c -> "*?[{".indexOf(c) >= 0);
      List<Path> next = new ArrayList<>();
      for (Path folder : found) {
        List<Path> matches =
            new ArrayList<>(literal ? List.of(folder.resolve(level)) : list(folder, level));
        matches.removeIf(match -> !Files.exists(match));
        matches.sort(Comparator.comparing(Folders::withPaddedNumbers).reversed());
        next.addAll(matches);
      }
      found = next;
    }
    return found;
  }

  private static String withPaddedNumbers(Path path) {
    return NUMBER
        .matcher(path.getFileName().toString())
        .replaceAll(number -> "0".repeat(9 - number.group().length()) + number.group());
  }

  /** The folder that holds {@code path}; the root holds itself. */
  public static Path parent(Path path) {
    Path absolute = path.toAbsolutePath();
    return Objects.requireNonNullElse(absolute.getParent(), absolute);
  }

  /** Like mkdir -p, which unlike Java 17's own call accepts a link to a folder. */
  public static Path create(Path folder) throws IOException {
    return Files.isDirectory(folder) ? folder : Files.createDirectories(folder);
  }

  /** Makes a symbolic link unless something of that name is already there. */
  public static void link(Path link, Path target) throws IOException {
    try {
      Files.createSymbolicLink(link, target);
    } catch (FileAlreadyExistsException e) {
      // An earlier or a simultaneous build made it.
    }
  }

  /** Unlike the modification time, this cannot be set back, and moves when a file is replaced. */
  public static FileTime changeTime(Path file) throws IOException {
    return (FileTime) Files.getAttribute(file, "unix:ctime");
  }

  /** Removes a folder of ours with all in it. Links are removed, never followed. */
  public static void delete(Path path) throws IOException {
    if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      for (Path entry : list(path, "*")) {
        delete(entry);
      }
    }
    Files.deleteIfExists(path);
  }

  /** Bounds a cache: keeps only the {@code count} entries that changed last. */
  public static void keepNewest(Path folder, int count) throws IOException {
    Map<Path, Long> changed = new HashMap<>();
    for (Path entry : list(folder, "*")) {
      changed.put(entry, entry.toFile().lastModified());
    }
    List<Path> oldestFirst = new ArrayList<>(changed.keySet());
    oldestFirst.sort(Comparator.comparing(changed::get));
    for (Path entry : oldestFirst.subList(0, Math.max(0, oldestFirst.size() - count))) {
      delete(entry);
    }
  }
}
