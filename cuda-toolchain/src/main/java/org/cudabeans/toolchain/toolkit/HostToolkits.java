package org.cudabeans.toolchain.toolkit;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.advice.FixableException;
import org.cudabeans.toolchain.advice.Remedy;
import org.cudabeans.toolchain.host.Resources;
import org.cudabeans.toolchain.plan.Shell;
import org.cudabeans.toolchain.store.Folders;

/** Finds the tool collections of a host, which has a shell but no Java. */
public final class HostToolkits {
  private HostToolkits() {}

  /**
   * For bash. It takes a folder for its answers and, if not the usual ones, the places to look at.
   */
  public static String script(boolean afresh) {
    return "shopt -s nullglob\nafresh=%s\nusual_places=(%s)\nlibrary_folders=(%s)\n%s"
        .formatted(
            afresh ? "yes" : "",
            String.join(" ", ToolkitPlaces.asShellWords()),
            Shell.join(LibraryFolders.USUAL),
            Resources.text(HostToolkits.class, "survey-host"));
  }

  /** Reads what the script printed. The first that works is the default. */
  public static List<ListedCollection> parse(String output) {
    List<ListedCollection> rows = new ArrayList<>();
    Set<Path> seen = new HashSet<>();
    for (String answer : output.split("(?m)^(?=nvcc=)", -1)) {
      Optional<Toolkit> found = toolkit(answer).filter(toolkit -> seen.add(toolkit.binFolder()));
      if (found.isEmpty()) {
        continue;
      }
      Toolkit toolkit = found.get();
      Optional<ToolCollection> tools =
          path(answer, "compiler")
              .filter(any -> toolkit.release().isSupported())
              .flatMap(compiler -> HostCompilers.identify(compiler, answer))
              .map(compiler -> new ToolCollection(toolkit, compiler));
      String plain = "CUDA " + toolkit.release();
      boolean taken = rows.stream().anyMatch(row -> row.name().equals(plain));
      rows.add(
          new ListedCollection(
              taken ? plain + " (" + toolkit.root() + ")" : plain,
              toolkit.nvcc(),
              found,
              tools,
              tools.isPresent() ? Optional.empty() : Optional.of(problem(toolkit, answer)),
              Optional.empty(),
              tools.isPresent() && rows.stream().noneMatch(ListedCollection::isDefault)));
    }
    return rows;
  }

  private static Optional<Toolkit> toolkit(String answer) {
    Optional<Path> nvcc = path(answer, "nvcc");
    Optional<Release> release = ToolkitReader.release(answer);
    if (nvcc.isEmpty() || release.isEmpty()) {
      return Optional.empty();
    }
    SortedMap<Integer, Path> libraries = new TreeMap<>();
    path(answer, "libraries").ifPresent(folder -> libraries.put(64, folder));
    return Optional.of(
        new Toolkit(
            nvcc.get(),
            release.get(),
            path(answer, "bin").orElse(Folders.parent(nvcc.get())),
            path(answer, "headers").stream().toList(),
            libraries,
            ToolkitReader.architectures(answer)));
  }

  private static String problem(Toolkit toolkit, String answer) {
    return toolkit.release().isSupported()
        ? "No C++ compiler works with %s (%s)."
            .formatted(toolkit.nvcc(), value(answer, "refusal").orElse("there is no g++"))
        : "%s is release %s, and CudaBeans needs %s or later."
            .formatted(toolkit.nvcc(), toolkit.release(), Release.OLDEST_SUPPORTED);
  }

  private static Optional<Path> path(String answer, String key) {
    return value(answer, key)
        .filter(text -> text.startsWith("/"))
        .map(text -> Path.of(text).normalize());
  }

  private static Optional<String> value(String answer, String key) {
    return answer
        .lines()
        .filter(line -> line.matches(key + "=[^\\x00]+"))
        .findFirst()
        .map(line -> line.substring(key.length() + 1));
  }

  public static ToolCollection choose(
      List<ListedCollection> all, ToolChoice choice, Predicate<Toolkit> suits, String host)
      throws CudaException {
    List<ListedCollection> meant =
        all.stream()
            .filter(
                row ->
                    !(choice instanceof ToolChoice.Named named)
                        || row.name().equalsIgnoreCase(named.name().strip()))
            .toList();
    List<ToolCollection> working = meant.stream().flatMap(row -> row.tools().stream()).toList();
    if (!working.isEmpty()) {
      return working.stream()
          .filter(tools -> suits.test(tools.toolkit()))
          .findFirst()
          .orElse(working.get(0));
    }
    String cause;
    if (!meant.isEmpty()) {
      cause = "Nothing can be built on " + host + ". " + meant.get(0).problem().orElse("");
    } else if (choice instanceof ToolChoice.At at) {
      cause = "There is no nvcc at " + at.place() + " on " + host + ".";
    } else if (choice instanceof ToolChoice.Named named && !all.isEmpty()) {
      cause =
          "There is no tool collection \"%s\" on %s; it has %s."
              .formatted(
                  named.name(),
                  host,
                  all.stream().map(ListedCollection::name).collect(Collectors.joining(", ")));
    } else {
      cause = "No nvcc was found on " + host + ".";
    }
    throw new FixableException(
        cause
            + " If its tools must be loaded first, give the host a set-up line: cudabeans hosts "
            + host
            + " --set-up \"module load cuda\"",
        new Remedy.OpenHosts());
  }
}
