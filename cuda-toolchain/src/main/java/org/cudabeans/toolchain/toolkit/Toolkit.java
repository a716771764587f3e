package org.cudabeans.toolchain.toolkit;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.store.CacheKey;
import org.cudabeans.toolchain.store.Folders;

/**
 * An installed CUDA toolkit.
 *
 * @param nvcc the program as it was found, which may be a wrapper
 * @param binFolder where the real nvcc and its helpers are
 * @param libraryFolders the folder of its runtime library for each word size, 32 or 64, that it can
 *     build
 * @param architectures what it generates code for, ascending, 86 standing for sm_86; empty for
 *     releases that CudaBeans does not build with
 */
public record Toolkit(
    Path nvcc,
    Release release,
    Path binFolder,
    List<Path> includeFolders,
    SortedMap<Integer, Path> libraryFolders,
    List<Integer> architectures) {

  /** The folder above bin. */
  public Path root() {
    return Folders.parent(binFolder);
  }

  /** The folder of the 64-bit libraries, which is all that supported releases have. */
  public Optional<Path> libraryFolder() {
    return Optional.ofNullable(libraryFolders.get(64));
  }

  /** One of its headers, by the name that a program would include. */
  public Optional<Path> header(String name) {
    return includeFolders.stream()
        .map(folder -> folder.resolve(name))
        .filter(Files::isRegularFile)
        .findFirst();
  }

  /** What its programs are built and run with, on top of the user's environment. */
  public Map<String, String> environment(Machine machine) {
    Map<String, String> environment = new HashMap<>();
    environment.put("PATH", machine.prepended("PATH", List.of(binFolder)));
    libraryFolder()
        .map(List::of)
        .ifPresent(
            folder -> {
              environment.put("LD_LIBRARY_PATH", machine.prepended("LD_LIBRARY_PATH", folder));
              // The nvcc of a pip wheel looks for its libraries in a folder that is not there.
              environment.put("LIBRARY_PATH", machine.prepended("LIBRARY_PATH", folder));
            });
    return environment;
  }

  /** Adds what changes when this toolkit is upgraded in place. */
  public CacheKey addTo(CacheKey key) {
    return key.addFile(nvcc).addFile(binFolder.resolve(nvcc.getFileName()));
  }
}
