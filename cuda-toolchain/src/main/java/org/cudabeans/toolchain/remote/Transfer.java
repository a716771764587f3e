package org.cudabeans.toolchain.remote;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.plan.Outcome;
import org.cudabeans.toolchain.plan.Shell;
import org.cudabeans.toolchain.project.ProjectFiles;
import org.cudabeans.toolchain.site.Mirror;
import org.cudabeans.toolchain.site.Site;
import org.cudabeans.toolchain.store.Folders;

/** Copies one project's files to a host and back. */
record Transfer(Login login, Path rsync, Path project) {
  private static final Duration NO_LIMIT = Duration.ofDays(1);

  /**
   * What is sent gets the host's time, so that make there rebuilds it whatever the two clocks say.
   * Only files that were once sent are ever deleted.
   */
  void send(Map<Path, String> parcel, Consumer<String> notices) throws CudaException {
    Set<Path> written = tables().written();
    Map<Path, String> equal = tables().equal();
    List<Path> gone =
        equal.keySet().stream()
            .filter(file -> !parcel.containsKey(file) && !written.contains(file))
            // One that is ignored here may stay only as long as it is not out of date.
            .filter(file -> !Stamps.of(file).equals(Optional.ofNullable(equal.get(file))))
            .sorted(Comparator.reverseOrder())
            .toList();
    List<Path> changed =
        parcel.keySet().stream()
            .filter(file -> !Objects.equals(parcel.get(file), equal.get(file)))
            .toList();
    if (gone.isEmpty() && changed.isEmpty()) {
      return;
    }
    login.disk().deleteEntries(there(gone));
    gone.forEach(equal::remove);
    List<Path> files = changed.stream().filter(Files::isRegularFile).toList();
    if (!files.isEmpty()) {
      long megabytes = files.stream().mapToLong(file -> file.toFile().length()).sum() >> 20;
      notices.accept(
          "Sending "
              + Site.count(files)
              + (megabytes == 0 ? "" : " (" + megabytes + " MB)")
              + " to "
              + login.name());
    }
    copy(
        changed,
        List.of("--copy-links", "--force", "--perms", "--chmod=Du+rwx,Fu+rw", "/", remoteRoot()),
        "Cannot store the project");
    changed.forEach(file -> equal.put(file, parcel.getOrDefault(file, "")));
    tables().setEqual(equal);
  }

  Tables tables() {
    return new Tables(login, project);
  }

  void fetch(Consumer<String> notices) throws CudaException {
    List<Path> files = List.copyOf(tables().written());
    if (files.isEmpty()) {
      notices.accept(
          "No run on " + login.name() + " has written a file that is still to be fetched.");
      return;
    }
    Map<Path, String> equal = tables().equal();
    try {
      // Beside their places, so that each arrives whole or not at all.
      Path arrivals = Files.createTempDirectory(project, ".fetching");
      try {
        copy(files, List.of("--perms", remoteRoot(), arrivals + "/"), "Cannot fetch the files");
        for (Path file : files) {
          notices.accept(deliver(new Mirror(arrivals.toString()).there(file), file, equal));
        }
      } finally {
        Folders.delete(arrivals);
      }
    } catch (IOException e) {
      throw new CudaException("Cannot write in " + project, e);
    }
    tables().forgetWritten();
    tables().setEqual(equal);
  }

  private String deliver(Path arrived, Path file, Map<Path, String> equal) throws IOException {
    Path shown = project.relativize(file);
    Optional<String> stamp = Stamps.of(file);
    boolean unedited =
        stamp.isEmpty()
            || stamp.get().equals(equal.get(file))
            || (Files.isRegularFile(file) && Files.mismatch(arrived, file) < 0);
    Folders.create(Folders.parent(file));
    if (unedited && !Files.isDirectory(file)) {
      Files.move(arrived, file, StandardCopyOption.REPLACE_EXISTING);
      Stamps.of(file).ifPresent(fresh -> equal.put(file, fresh));
      return "Fetched " + shown;
    }
    String name = file.getFileName().toString();
    String stem = ProjectFiles.stem(file);
    Path beside = file;
    for (int number = 1; Files.exists(beside, LinkOption.NOFOLLOW_LINKS); number++) {
      // The ending keeps a source out of the next build.
      String suffix = ".from-" + login.name() + (number == 1 ? "" : "-" + number);
      beside =
          file.resolveSibling(
              ProjectFiles.isSource(file)
                  ? name + suffix
                  : stem + suffix + name.substring(stem.length()));
    }
    Files.move(arrived, beside);
    return "Kept your "
        + shown
        + ", which has changed here; the host's is "
        + project.relativize(beside);
  }

  private void copy(List<Path> files, List<String> arguments, String attempt) throws CudaException {
    Machine local = login.ssh().machine();
    Outcome outcome;
    try {
      Path list = Files.createTempFile(Folders.create(local.cacheFolder()), "files", null);
      try {
        Files.writeString(
            list, files.stream().map(file -> file + "\0").collect(Collectors.joining()));
        List<String> all =
            new ArrayList<>(
                List.of(
                    "--rsync-path=" + Shell.quote(rsync.toString()),
                    "--from0",
                    "--files-from=" + list,
                    "--ignore-times",
                    "--compress"));
        all.addAll(arguments);
        outcome = Outcome.of(login.ssh().rsync(all), local, NO_LIMIT);
      } finally {
        Files.delete(list);
      }
    } catch (IOException e) {
      throw new CudaException("Cannot use the cache in " + local.cacheFolder(), e);
    }
    if (!outcome.succeeded()) {
      // This fails in its turn if the connection is the cause.
      login.agent().run(":");
      throw arguments.get(arguments.size() - 1).equals(remoteRoot())
          ? login.agent().failure(attempt, outcome.output())
          : new CudaException(attempt + " from " + login.name() + ": " + outcome.output().strip());
    }
  }

  private String remoteRoot() {
    return login.name() + ":" + login.mirror().root() + "/";
  }

  private List<Path> there(Collection<Path> files) {
    return files.stream().map(login.mirror()::there).toList();
  }
}
