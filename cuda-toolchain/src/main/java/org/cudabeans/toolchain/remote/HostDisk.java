package org.cudabeans.toolchain.remote;

import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.attribute.FileTime;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.plan.Shell;
import org.cudabeans.toolchain.store.Disk;

/** A host's files, through its agent. */
record HostDisk(Agent agent) implements Disk {
  private static final String READING = "Cannot read files";

  @Override
  public List<String> texts(List<Path> files) throws CudaException {
    return fields(
        agent.require(
            "for file in "
                + words(files)
                + "; do cat \"$file\" 2>/dev/null || :; printf '\\0'; done",
            READING));
  }

  @Override
  public List<Path> list(Path folder, String glob) throws CudaException {
    PathMatcher wanted = FileSystems.getDefault().getPathMatcher("glob:" + glob);
    String names =
        agent.require(
            "find -H " + word(folder) + " -mindepth 1 -maxdepth 1 -printf '%f\\0' 2>/dev/null || :",
            READING);
    return fields(names).stream()
        .map(Path::of)
        .filter(wanted::matches)
        .map(folder::resolve)
        .sorted()
        .toList();
  }

  @Override
  public Map<Path, FileTime> changeTimes(Collection<Path> paths) throws CudaException {
    Map<Path, FileTime> times = new TreeMap<>();
    String listing =
        agent.require(
            forEach(paths, "env LC_ALL=C stat -L --printf '%.9Z %n\\0' 2>/dev/null || :"), READING);
    for (String entry : fields(listing)) {
      String[] timeAndName = entry.split(" ", 2);
      times.put(
          Path.of(timeAndName[1]),
          FileTime.from(Long.parseLong(timeAndName[0].replace(".", "")), TimeUnit.NANOSECONDS));
    }
    return times;
  }

  @Override
  public Optional<Path> firstProgram(List<Path> files) throws CudaException {
    String search =
        "for file in "
            + words(files)
            + "; do [[ ! -f $file || ! -x $file ]] || printf '%s\\0' \"$file\"; done";
    return fields(agent.require(search, READING)).stream().findFirst().map(Path::of);
  }

  @Override
  public boolean isScript(Path file) throws CudaException {
    return agent.run("head -c 2 " + word(file)).output().equals("#!");
  }

  @Override
  public boolean isSameFile(Path one, Path other) throws CudaException {
    return agent.run("test " + word(one) + " -ef " + word(other)).succeeded();
  }

  @Override
  public void createFolder(Path folder) throws CudaException {
    agent.require("mkdir -p " + word(folder), "Cannot write " + folder);
  }

  @Override
  public void write(Path file, String text) throws CudaException {
    agent.require("store " + word(file) + " " + Shell.quote(text) + " -x", "Cannot write " + file);
  }

  @Override
  public void writeScript(Path file, String text) throws CudaException {
    agent.require("store " + word(file) + " " + Shell.quote(text) + " +x", "Cannot write " + file);
  }

  @Override
  public void link(Map<Path, Path> targetsByLink) throws CudaException {
    StringBuilder commands = new StringBuilder();
    targetsByLink.forEach(
        (link, target) -> commands.append("link " + word(link) + " " + word(target) + "\n"));
    agent.require(commands.toString(), "Cannot make links");
  }

  @Override
  public void delete(List<Path> paths) throws CudaException {
    agent.require(forEach(paths, "rm -rf"), "Cannot delete files");
  }

  /** Like {@link #delete}, but a folder stays unless it is empty. */
  void deleteEntries(List<Path> paths) throws CudaException {
    agent.require(forEach(paths, "rm -df 2>/dev/null || :"), "Cannot delete files");
  }

  /** A host's cache is its user's to empty. */
  @Override
  public void useCacheEntry(Path entry, int kept) {}

  /** The paths may be too many for one command line. */
  private static String forEach(Collection<Path> paths, String command) {
    return paths.isEmpty() ? ":" : "printf '%s\\0' " + words(paths) + " | xargs -0 " + command;
  }

  private static String word(Path path) {
    return Shell.quote(path.toString());
  }

  private static String words(Collection<Path> paths) {
    return Shell.join(paths.stream().map(Path::toString).toList());
  }

  /** Each ends with a zero byte. */
  static List<String> fields(String output) {
    List<String> fields = List.of(output.split("\0", -1));
    return fields.subList(0, fields.size() - 1);
  }
}
