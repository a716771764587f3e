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
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.plan.Outcome;
import org.cudabeans.toolchain.plan.Shell;
import org.cudabeans.toolchain.project.ProjectFiles;
import org.cudabeans.toolchain.site.Mirror;
import org.cudabeans.toolchain.site.Site;
import org.cudabeans.toolchain.store.CacheKey;
import org.cudabeans.toolchain.store.Folders;

/**
 * Copies one project's files to a host and back. Three tables on the host say how each local file
 * was when the two copies were last equal, how the host's files were before a run, and which of
 * them runs have written. All name files by their local paths.
 */
record Transfer(Login login, Path rsync, Path project) {
  private static final Duration NO_LIMIT = Duration.ofDays(1);
  private static final String EQUAL = "equal";
  private static final String BEFORE_RUN = "before-run";
  private static final String WRITTEN = "written";

  /**
   * What is sent gets the host's time, so that make there rebuilds it whatever the two clocks say.
   * Only files that were once sent are ever deleted.
   */
  void send(Map<Path, String> parcel, Consumer<String> notices) throws CudaException {
    Set<Path> written = written().keySet();
    Map<Path, String> equal = read(EQUAL);
    List<Path> gone =
        equal.keySet().stream()
            .filter(
                file -> !parcel.containsKey(file) && !Files.exists(file) && !written.contains(file))
            .sorted(Comparator.reverseOrder())
            .toList();
    // Clusters purge old files by themselves.
    Set<Path> present = login.disk().changeTimes(there(parcel.keySet())).keySet();
    List<Path> changed =
        parcel.keySet().stream()
            .filter(
                file ->
                    !Objects.equals(parcel.get(file), equal.get(file))
                        || !present.contains(login.mirror().there(file)))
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
    write(EQUAL, equal);
  }

  /** Later runs of the same job add to the first. */
  void beforeRun() throws CudaException {
    if (!login.disk().exists(table(BEFORE_RUN))) {
      write(BEFORE_RUN, onHost());
    }
  }

  List<Path> unfetched() throws CudaException {
    return List.copyOf(written().keySet());
  }

  /** Also takes stock after a run that was stopped or cut off. */
  private Map<Path, String> written() throws CudaException {
    List<String> tables = login.disk().texts(List.of(table(BEFORE_RUN), table(WRITTEN)));
    Map<Path, String> written = Stamps.parse(tables.get(1));
    if (!tables.get(0).isEmpty()) {
      Map<Path, String> before = Stamps.parse(tables.get(0));
      Map<Path, String> now = onHost();
      written.keySet().retainAll(now.keySet());
      now.forEach(
          (file, stamp) -> {
            if (!stamp.equals(before.get(file))) {
              written.put(file, stamp);
            }
          });
      // First, since a run may have filled the disk.
      login.disk().delete(List.of(table(BEFORE_RUN)));
      write(WRITTEN, written);
    }
    written
        .keySet()
        .removeIf(file -> !file.startsWith(project) || !Parcel.mayTravel(project.relativize(file)));
    return written;
  }

  void fetch(Consumer<String> notices) throws CudaException {
    Set<Path> present = onHost().keySet();
    List<Path> files = unfetched().stream().filter(present::contains).toList();
    if (files.isEmpty()) {
      notices.accept(
          "No run on " + login.name() + " has written a file that is still to be fetched.");
      return;
    }
    Map<Path, String> equal = read(EQUAL);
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
    login.disk().delete(List.of(table(WRITTEN)));
    write(EQUAL, equal);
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

  private Map<Path, String> onHost() throws CudaException {
    Map<Path, String> stamps = new TreeMap<>();
    login
        .disk()
        .stamps(login.mirror().there(project))
        .forEach(
            (file, stamp) ->
                stamps.put(Path.of(login.mirror().here(file.toString())).normalize(), stamp));
    return stamps;
  }

  private Path table(String name) {
    return login
        .folder()
        .resolve("tables")
        .resolve(new CacheKey().add(project).name())
        .resolve(name);
  }

  private Map<Path, String> read(String name) throws CudaException {
    return Stamps.parse(login.disk().text(table(name)));
  }

  private void write(String name, Map<Path, String> stamps) throws CudaException {
    login.disk().write(table(name), Stamps.format(stamps));
  }
}
