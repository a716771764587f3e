package org.cudabeans.toolchain.toolkit;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.host.Platform;
import org.cudabeans.toolchain.store.Folders;

/** Tells which folder holds a toolkit's runtime library for 32-bit and for 64-bit programs. */
final class LibraryFolders {
  static final List<String> USUAL =
      List.of("lib64", "lib/x64", "targets/*/lib", "lib/*-linux-gnu", "lib/Win32", "lib32", "lib");
  private static final Release FIRST_WITHOUT_32_BIT = new Release(12, 0);
  private static final int ELF_CLASS_OFFSET = 4;

  private LibraryFolders() {}

  /** The folders that nvcc itself {@code declared} come before the usual ones. */
  static SortedMap<Integer, Path> byWordSize(
      List<Path> declared, List<Path> roots, Release release, Machine machine) {
    List<Path> candidates = new ArrayList<>(declared);
    for (Path root : roots) {
      USUAL.forEach(pattern -> candidates.addAll(Folders.expand(root, pattern)));
    }
    SortedMap<Integer, Path> folders = new TreeMap<>();
    for (Path folder : candidates) {
      Optional<Integer> wordSize =
          machine.platform() == Platform.WINDOWS
              ? windowsWordSize(folder, release)
              : linuxWordSize(folder);
      wordSize.ifPresent(bits -> folders.putIfAbsent(bits, folder));
    }
    if (!release.isBefore(FIRST_WITHOUT_32_BIT)) {
      folders.remove(32);
    }
    return Collections.unmodifiableSortedMap(folders);
  }

  /** A folder named lib may hold either kind, so the library itself is asked. */
  private static Optional<Integer> linuxWordSize(Path folder) {
    for (Path library : Folders.list(folder, "libcudart.so*")) {
      try (InputStream in = Files.newInputStream(library)) {
        byte[] header = in.readNBytes(ELF_CLASS_OFFSET + 1);
        return Optional.of(
            header.length > ELF_CLASS_OFFSET && header[ELF_CLASS_OFFSET] == 1 ? 32 : 64);
      } catch (IOException brokenLink) {
        // Another name of the library may still lead somewhere.
      }
    }
    return Files.exists(folder.resolve("libcudart_static.a")) ? Optional.of(64) : Optional.empty();
  }

  private static Optional<Integer> windowsWordSize(Path folder, Release release) {
    if (!Files.exists(folder.resolve("cudart.lib"))) {
      return Optional.empty();
    }
    boolean wide =
        folder.endsWith("lib64")
            || folder.endsWith("x64")
            || (folder.endsWith("lib") && !release.isBefore(FIRST_WITHOUT_32_BIT));
    return Optional.of(wide ? 64 : 32);
  }
}
