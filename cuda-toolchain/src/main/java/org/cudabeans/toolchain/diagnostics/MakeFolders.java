package org.cudabeans.toolchain.diagnostics;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Follows the "Entering directory" lines of make. */
public final class MakeFolders {
  private static final Pattern CHANGE =
      Pattern.compile("\\S*make(?:\\[\\d+])?: (Entering|Leaving) directory [`']([^\\x00]*)'");

  private final Deque<Path> folders = new ArrayDeque<>();

  public MakeFolders(Path start) {
    folders.push(start);
  }

  public void follow(String line) {
    Matcher change = CHANGE.matcher(line);
    if (!line.endsWith("'") || !change.matches()) {
      return;
    }
    if (change.group(1).equals("Entering")) {
      folders.push(Path.of(change.group(2)));
    } else if (folders.size() > 1) {
      folders.removeFirstOccurrence(Path.of(change.group(2)));
    }
  }

  /** The latest first. Parallel makes are in several at once. */
  public List<Path> candidates() {
    return List.copyOf(folders);
  }
}
