package org.cudabeans.toolchain.store;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Listing and removing folders. */
public final class Folders {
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
