package org.cudabeans.toolchain.toolkit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.store.Folders;

/** Where conda and its kin keep themselves and their environments. */
public final class CondaPlaces {
  private static final List<String> CLIENTS = List.of("micromamba", "mamba", "conda");
  private static final String BASE_FOLDERS =
      "{miniforge*,mambaforge*,miniconda*,anaconda*,conda,.conda,micromamba,.mamba,mamba}";

  private CondaPlaces() {}

  /** In an activated shell the client is a function, which PATH does not show. */
  static Optional<Path> client(Machine machine) {
    List<Path> folders = new ArrayList<>(machine.paths("PATH"));
    Stream.of("MAMBA_EXE", "CONDA_EXE")
        .flatMap(name -> machine.paths(name).stream())
        .forEach(client -> folders.add(client.resolveSibling("")));
    folders.add(machine.home().resolve(".local/bin"));
    bases(machine).forEach(base -> folders.add(base.resolve("bin")));
    return CLIENTS.stream().flatMap(name -> machine.program(name, folders).stream()).findFirst();
  }

  public static List<Path> environments(Machine machine) {
    List<Path> environments = new ArrayList<>();
    for (Path base : bases(machine)) {
      environments.add(base);
      environments.addAll(Folders.list(base.resolve("envs"), "*"));
    }
    environments.addAll(registered(machine));
    return environments;
  }

  private static List<Path> bases(Machine machine) {
    List<Path> bases = new ArrayList<>(machine.paths("MAMBA_ROOT_PREFIX"));
    for (Path parent :
        List.of(
            machine.home(),
            machine.home().resolve(".local/share"),
            machine.systemRoot().resolve("opt"))) {
      bases.addAll(Folders.list(parent, BASE_FOLDERS));
    }
    return bases;
  }

  /** Every client lists the environments that it made here, also those given a folder. */
  private static List<Path> registered(Machine machine) {
    try {
      return Files.readAllLines(machine.home().resolve(".conda/environments.txt")).stream()
          .map(line -> Path.of(line.strip()))
          .filter(Path::isAbsolute)
          .toList();
    } catch (IOException | InvalidPathException noUsableList) {
      return List.of();
    }
  }
}
