package org.cudabeans.toolchain.build;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Collection;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.store.Disk;

/** Reads the rule that {@code nvcc -MD} writes: a target, then one prerequisite a line. */
public final class Depfile {
  private Depfile() {}

  /** Whether every prerequisite, named from {@code folder}, last changed before {@code start}. */
  public static boolean isUnchangedSince(Disk disk, Path depfile, Path folder, FileTime start)
      throws CudaException {
    String rule = disk.text(depfile);
    if (rule.isEmpty()) {
      return false;
    }
    try {
      Set<Path> inputs = prerequisites(rule).map(folder::resolve).collect(Collectors.toSet());
      Collection<FileTime> times = disk.changeTimes(inputs).values();
      return times.size() == inputs.size()
          && times.stream().allMatch(time -> time.compareTo(start) < 0);
    } catch (InvalidPathException damaged) {
      return false;
    }
  }

  private static Stream<String> prerequisites(String rule) {
    return rule.substring(rule.indexOf(" : ") + 2)
        .lines()
        .map(line -> (line.endsWith("\\") ? line.substring(0, line.length() - 1) : line).strip())
        .filter(name -> !name.isEmpty())
        .map(name -> name.replace("\\ ", " "));
  }
}
