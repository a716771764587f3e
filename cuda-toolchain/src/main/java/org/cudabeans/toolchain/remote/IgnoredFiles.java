package org.cudabeans.toolchain.remote;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.plan.Outcome;
import org.cudabeans.toolchain.plan.Plan;
import org.cudabeans.toolchain.store.Disk;
import org.cudabeans.toolchain.store.LocalDisk;

/** Asks git what it ignores in a folder, which need not be in a repository. */
final class IgnoredFiles {
  private static final List<String> LISTING =
      List.of("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory");

  private IgnoredFiles() {}

  /** A folder stands for all that is in it. */
  static Set<Path> in(Path folder, Machine machine) throws CudaException {
    Optional<Path> git = machine.program("git");
    if (git.isEmpty()) {
      return Set.of();
    }
    Outcome listed = list(List.of(git.get().toString()), folder, machine);
    // A repository further up may ignore the whole project, as one for a home folder does.
    if (!listed.succeeded() || listed.output().startsWith("./\0")) {
      listed =
          list(
              List.of(
                  git.get().toString(), "--git-dir=" + emptyRepository(machine), "--work-tree=."),
              folder,
              machine);
    }
    if (!listed.succeeded()) {
      throw new CudaException(
          "git cannot say which files it ignores in " + folder + ": " + listed.output().strip());
    }
    return HostDisk.fields(listed.output()).stream()
        .map(folder::resolve)
        .collect(Collectors.toSet());
  }

  private static Outcome list(List<String> git, Path folder, Machine machine) throws CudaException {
    return Outcome.of(
        new Plan(Stream.concat(git.stream(), LISTING.stream()).toList(), folder, Map.of()),
        machine,
        Duration.ofMinutes(2));
  }

  private static Path emptyRepository(Machine machine) throws CudaException {
    Path repository = machine.cacheFolder().resolve("empty.git");
    Disk disk = new LocalDisk();
    disk.createFolder(repository.resolve("objects"));
    disk.createFolder(repository.resolve("refs"));
    disk.write(repository.resolve("HEAD"), "ref: refs/heads/main\n");
    return repository;
  }
}
