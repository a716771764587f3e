package org.cudabeans.toolchain.remote;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.host.Resources;
import org.cudabeans.toolchain.plan.Shell;
import org.cudabeans.toolchain.store.CacheKey;

/**
 * What a host remembers of one project's files, by their local paths. The host compares long lists
 * itself, so that they need not travel.
 */
record Tables(Login login, Path project) {
  private static final String KEEPING = "Cannot keep track of the project's files";

  /**
   * The stamp of each local file when the two copies were last equal, if the host still has its
   * own.
   */
  Map<Path, String> equal() throws CudaException {
    Map<Path, String> stamps = new TreeMap<>();
    for (String line : lines(ask("still_there " + table("equal")))) {
      String[] stampAndPath = line.split(" ", 2);
      stamps.put(Path.of(stampAndPath[1]), stampAndPath[0]);
    }
    return stamps;
  }

  void setEqual(Map<Path, String> stamps) throws CudaException {
    StringBuilder text = new StringBuilder();
    stamps.forEach((file, stamp) -> text.append(stamp).append(' ').append(file).append('\n'));
    login.disk().write(table("equal"), text.toString());
  }

  /** Later runs of the same job add to the first. */
  void beforeRun() throws CudaException {
    ask("before_run " + table("written") + " " + Shell.quote(project.toString()));
  }

  /**
   * What runs have written and is still to be fetched, also by a run that was stopped or cut off.
   */
  SortedSet<Path> written() throws CudaException {
    return lines(ask("after_run " + table("written") + " " + Shell.quote(project.toString())))
        .stream()
        .map(line -> Path.of(line.split(" ", 2)[1]).normalize())
        .filter(file -> file.startsWith(project) && Parcel.mayTravel(project.relativize(file)))
        .collect(Collectors.toCollection(TreeSet::new));
  }

  void forgetWritten() throws CudaException {
    login.disk().delete(List.of(table("written"), table("written.before")));
  }

  private String ask(String command) throws CudaException {
    return login
        .agent()
        .require(
            "files="
                + login.mirror().root()
                + "\n"
                + Resources.text(Tables.class, "tables")
                + command,
            KEEPING);
  }

  /** Each is a stamp, a space and a path. */
  private static List<String> lines(String text) {
    return Stream.of(text.split("\n", -1)).filter(line -> line.contains(" /")).toList();
  }

  private Path table(String name) {
    return login
        .folder()
        .resolve("tables")
        .resolve(new CacheKey().add(project).name())
        .resolve(name);
  }
}
