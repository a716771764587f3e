package org.cudabeans.toolchain.toolkit;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.host.Platform;
import org.cudabeans.toolchain.store.Folders;

/** Lists the nvcc programs of a machine, the one that the user most likely means first. */
final class ToolkitPlaces {
  private static final List<String> ROOT_VARIABLES =
      List.of("CUDA_HOME", "CUDA_PATH", "CUDA_ROOT", "CUDA_INSTALL_PATH", "CONDA_PREFIX");
  private static final List<String> PART_VARIABLES =
      List.of("CUDA_BIN_PATH", "CUDA_INC_PATH", "CUDA_LIB_PATH");

  // Globs, one for each level of folders. A bare name comes before its versioned neighbours.
  private static final String WHEEL = "lib/python3*/{site,dist}-packages/nvidia/cu*";
  private static final List<String> IN_SYSTEM =
      List.of(
          "usr/local/cuda",
          "usr/local/cuda?*",
          "opt/cuda*",
          "opt/cuda/*",
          "opt/nvidia/cuda*",
          "opt/nvidia/hpc_sdk/Linux_*/*/cuda/*",
          "usr",
          "usr/lib/cuda",
          "usr/local/" + WHEEL);
  private static final List<String> IN_HOME =
      List.of(
          "{cuda,CUDA}*",
          "{cuda,CUDA}/*",
          "{.local,local,opt,apps}/cuda*",
          ".local/" + WHEEL,
          "{.venv,venv}/" + WHEEL);
  private static final List<String> IN_WINDOWS =
      List.of("Program Files/NVIDIA GPU Computing Toolkit/CUDA/v*", "CUDA");

  private ToolkitPlaces() {}

  /** Lazy, so that a build with nvcc on PATH looks no further. */
  static Stream<Path> nvccPrograms(Machine machine) {
    Stream<Supplier<Stream<Path>>> sources =
        Stream.of(
            () ->
                machine.paths("PATH").stream()
                    .flatMap(folder -> machine.program("nvcc", List.of(folder)).stream()),
            () -> namedByVariables(machine).flatMap(root -> nvccIn(root, machine).stream()),
            () -> usualRoots(machine).flatMap(root -> nvccIn(root, machine).stream()));
    return sources.flatMap(Supplier::get).distinct();
  }

  /** The places beside PATH, for bash with nullglob. */
  static List<String> asShellWords() {
    return Stream.of(
            ROOT_VARIABLES.stream().map(name -> "\"$" + name + "\""),
            IN_SYSTEM.stream().map(pattern -> "\"$CUDABEANS_SYSROOT\"/" + pattern),
            IN_HOME.stream().map(pattern -> "~/" + pattern))
        .flatMap(words -> words)
        .toList();
  }

  /** The nvcc that a user means by a toolkit's folder, its bin folder or the program itself. */
  static Optional<Path> nvccIn(Path place, Machine machine) {
    if (Files.isRegularFile(place)) {
      return Optional.of(place);
    }
    return machine.program("nvcc", List.of(place.resolve("bin64"), place.resolve("bin"), place));
  }

  private static Stream<Path> namedByVariables(Machine machine) {
    List<Path> roots = new ArrayList<>();
    ROOT_VARIABLES.forEach(name -> roots.addAll(machine.paths(name)));
    for (String name : PART_VARIABLES) {
      for (Path part : machine.paths(name)) {
        roots.add(part.resolve("..").normalize());
        roots.add(part.resolve("../..").normalize());
      }
    }
    machine.environment().keySet().stream()
        .filter(name -> name.startsWith("CUDA_PATH_V"))
        .forEach(name -> roots.addAll(machine.paths(name)));
    return roots.stream();
  }

  private static Stream<Path> usualRoots(Machine machine) {
    List<Path> roots = new ArrayList<>();
    for (String pattern : machine.platform() == Platform.WINDOWS ? IN_WINDOWS : IN_SYSTEM) {
      roots.addAll(Folders.expand(machine.systemRoot(), pattern));
    }
    roots.addAll(Folders.expand(machine.dataFolder(), "cuda-*"));
    IN_HOME.forEach(pattern -> roots.addAll(Folders.expand(machine.home(), pattern)));
    List<Path> environments = new ArrayList<>(machine.paths("VIRTUAL_ENV"));
    environments.addAll(machine.paths("CONDA_PREFIX"));
    environments.addAll(CondaPlaces.environments(machine));
    for (Path environment : environments) {
      roots.add(environment);
      roots.add(environment.resolve("Library"));
      roots.addAll(Folders.expand(environment, WHEEL));
    }
    return roots.stream();
  }
}
