package org.cudabeans.toolchain.toolkit;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.store.Folders;

/** Lists the nvcc programs of a machine, the one that the user most likely means first. */
final class ToolkitPlaces {
  private ToolkitPlaces() {}

  static List<Path> nvccPrograms(Machine machine) {
    List<Path> binFolders = new ArrayList<>(machine.paths("PATH"));
    List<Path> roots = new ArrayList<>(machine.paths("CUDA_HOME"));
    roots.addAll(machine.paths("CUDA_PATH"));
    for (Path parent :
        List.of(
            machine.systemRoot().resolve("usr/local"),
            machine.systemRoot().resolve("opt"),
            machine.home(),
            machine.dataFolder())) {
      roots.addAll(Folders.list(parent, "cuda*"));
    }
    roots.forEach(root -> binFolders.add(root.resolve("bin")));
    return binFolders.stream()
        .flatMap(folder -> machine.program("nvcc", List.of(folder)).stream())
        .distinct()
        .toList();
  }
}
