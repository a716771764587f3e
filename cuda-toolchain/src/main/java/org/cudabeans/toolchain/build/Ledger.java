package org.cudabeans.toolchain.build;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.project.ProjectFiles;
import org.cudabeans.toolchain.store.Folders;

/**
 * What a project's own build last made in the user's folders, and for which options. The shadow
 * toolkit's scripts write it.
 */
record Ledger(Path folder) {
  /** Whether a build for {@code key} once finished, and nobody else has rebuilt anything since. */
  boolean isCurrent(String key) {
    if (!ProjectFiles.text(folder.resolve("built-as")).equals(key)) {
      return false;
    }
    try {
      FileTime sealed = Files.getLastModifiedTime(folder.resolve("sealed"));
      for (Path output : outputs("")) {
        if (Folders.changeTime(output).compareTo(sealed) > 0) {
          return false;
        }
      }
      return true;
    } catch (IOException unknown) {
      return false;
    }
  }

  /** Forgets everything, before a build that remakes it all. */
  void restart() throws CudaException {
    try {
      Files.deleteIfExists(Folders.create(folder).resolve("built-as"));
      Files.writeString(folder.resolve("outputs"), "");
      Files.writeString(folder.resolve("restarted"), "");
    } catch (IOException e) {
      throw new CudaException("Cannot use the cache in " + folder, e);
    }
  }

  /** False for a program that is left over from a build for other options. */
  boolean wasMadeSinceRestart(Path program) {
    try {
      return Folders.changeTime(program)
              .compareTo(Files.getLastModifiedTime(folder.resolve("restarted")))
          >= 0;
    } catch (IOException unknown) {
      return false;
    }
  }

  List<Path> programs() {
    return outputs("program");
  }

  /** Those that still exist, of one kind or, for "", of all. */
  List<Path> outputs(String kind) {
    return ProjectFiles.text(folder.resolve("outputs"))
        .lines()
        .filter(line -> line.startsWith(kind) && line.contains("\t"))
        .map(line -> Path.of(line.substring(line.indexOf('\t') + 1)).normalize())
        .distinct()
        .filter(Files::isRegularFile)
        .toList();
  }
}
