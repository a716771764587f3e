package org.cudabeans.toolchain.build;

import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.store.Disk;

/**
 * What a project's own build last made in the user's folders, and for which options. The shadow
 * toolkit's scripts write it.
 */
record Ledger(Disk disk, Path folder) {
  /** Whether a build for {@code key} once finished, and nobody else has rebuilt anything since. */
  boolean isCurrent(String key) throws CudaException {
    if (!disk.text(folder.resolve("built-as")).equals(key)) {
      return false;
    }
    Path seal = folder.resolve("sealed");
    Map<Path, FileTime> times =
        disk.changeTimes(Stream.concat(Stream.of(seal), listed("").stream()).toList());
    FileTime sealed = times.get(seal);
    return sealed != null && times.values().stream().allMatch(time -> time.compareTo(sealed) <= 0);
  }

  /** Forgets everything, before a build that remakes it all. */
  void restart() throws CudaException {
    disk.delete(List.of(folder.resolve("built-as"), folder.resolve("restarted")));
    disk.write(folder.resolve("outputs"), "");
    disk.write(folder.resolve("restarted"), "");
  }

  /** False for a program that is left over from a build for other options. */
  boolean wasMadeSinceRestart(Path program) throws CudaException {
    Map<Path, FileTime> times = disk.changeTimes(List.of(program, folder.resolve("restarted")));
    FileTime made = times.get(program);
    return made != null && times.size() == 2 && made.equals(Collections.max(times.values()));
  }

  List<Path> programs() throws CudaException {
    return outputs("program");
  }

  /** Those that still exist, of one kind or, for "", of all. */
  List<Path> outputs(String kind) throws CudaException {
    return List.copyOf(disk.changeTimes(listed(kind)).keySet());
  }

  private List<Path> listed(String kind) throws CudaException {
    return disk.text(folder.resolve("outputs"))
        .lines()
        .filter(line -> line.startsWith(kind) && line.contains("\t"))
        .map(line -> Path.of(line.substring(line.indexOf('\t') + 1)).normalize())
        .toList();
  }
}
