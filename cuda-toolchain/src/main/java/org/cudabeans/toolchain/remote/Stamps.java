package org.cudabeans.toolchain.remote;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.cudabeans.toolchain.store.Folders;

/** Words that change when local files do. */
final class Stamps {
  private Stamps() {}

  /** Empty if there is no such file. A folder's changes are those of its files. */
  static Optional<String> of(Path file) {
    try {
      return Optional.of(
          Files.isDirectory(file)
              ? "folder"
              : Files.size(file) + "," + Folders.changeTime(file).to(TimeUnit.NANOSECONDS));
    } catch (IOException absent) {
      return Optional.empty();
    }
  }
}
