package org.cudabeans.toolchain.project;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.store.Folders;

/** Works out which programs a folder without a build file holds: one for each main function. */
public final class SourcePrograms {
  private static final Map<String, String> LIBRARY_BY_HEADER =
      Map.of(
          "cublas_v2.h",
          "-lcublas",
          "cufft.h",
          "-lcufft",
          "curand.h",
          "-lcurand",
          "cusparse.h",
          "-lcusparse",
          "cusolverDn.h",
          "-lcusolver");

  /**
   * How to build one program.
   *
   * @param units the file with main first
   */
  public record Program(List<Path> units, List<String> flags, List<String> libraries) {}

  private final Path root;
  private final Map<Path, SourceText> texts = new LinkedHashMap<>();
  private final Map<String, List<Path>> byFileName = new HashMap<>();

  private SourcePrograms(Path root, Predicate<Path> skipped) throws CudaException {
    this.root = root;
    for (Path source : ProjectFiles.sources(root, skipped)) {
      texts.put(source, SourceText.read(source));
      byFileName
          .computeIfAbsent(source.getFileName().toString(), name -> new ArrayList<>())
          .add(source);
    }
  }

  /** By the path of the file with main, less its extension. Reads every source once. */
  public static Map<String, Program> in(Path root) throws CudaException {
    return new SourcePrograms(root, ProjectKind::hasBuildFile).programs();
  }

  /** Every unit below {@code root}, with flags that serve them all. */
  public static Program together(Path root) throws CudaException {
    SourcePrograms all = new SourcePrograms(root, folder -> false);
    return all.program(all.units());
  }

  private List<Path> units() {
    Set<Path> included = new HashSet<>();
    texts.forEach(
        (source, text) ->
            text.includes().forEach(include -> locate(source, include).ifPresent(included::add)));
    return texts.keySet().stream()
        .filter(source -> ProjectFiles.isUnit(source) && !included.contains(source))
        .toList();
  }

  private Map<String, Program> programs() {
    List<Path> units = units();
    Set<Path> mains =
        units.stream()
            .filter(unit -> text(unit).hasMain())
            .collect(Collectors.toCollection(LinkedHashSet::new));
    Set<Path> homes = mains.stream().map(Folders::parent).collect(Collectors.toSet());
    Map<Optional<Path>, List<Path>> helpers =
        units.stream()
            .filter(unit -> !mains.contains(unit))
            .collect(Collectors.groupingBy(unit -> home(unit, homes)));

    Map<String, Program> programs = new TreeMap<>();
    for (Path main : mains) {
      List<Path> own = new ArrayList<>(List.of(main));
      own.addAll(helpers.getOrDefault(Optional.of(Folders.parent(main)), List.of()));
      own.addAll(helpers.getOrDefault(Optional.empty(), List.of()));
      String name = root.relativize(main.resolveSibling(ProjectFiles.stem(main))).toString();
      programs.put(
          programs.containsKey(name) ? root.relativize(main).toString() : name, program(own));
    }
    return programs;
  }

  /** The nearest folder with a main function; a unit without one serves every program. */
  private Optional<Path> home(Path unit, Set<Path> homes) {
    for (Path folder = unit.getParent();
        folder != null && folder.startsWith(root);
        folder = folder.getParent()) {
      if (homes.contains(folder)) {
        return Optional.of(folder);
      }
    }
    return Optional.empty();
  }

  private Program program(List<Path> units) {
    Set<String> flags = new LinkedHashSet<>(List.of("--extended-lambda"));
    Set<String> libraries = new TreeSet<>();
    if (units.stream().filter(ProjectFiles::isCuda).count() > 1) {
      flags.add("-rdc=true");
    }
    Set<Path> seen = new HashSet<>(units);
    Deque<Path> pending = new ArrayDeque<>(units);
    while (!pending.isEmpty()) {
      Path source = pending.remove();
      for (SourceText.Include include : text(source).includes()) {
        Optional<Path> header = locate(source, include);
        header.filter(seen::add).ifPresent(pending::add);
        header
            .filter(found -> !include.quoted() || !found.equals(beside(source, include)))
            .ifPresent(found -> flags.add("-I./" + root.relativize(searchFolder(found, include))));
        Optional.ofNullable(LIBRARY_BY_HEADER.get(include.name())).ifPresent(libraries::add);
        if (include.name().equals("omp.h")) {
          flags.add("-Xcompiler=-fopenmp");
        }
      }
    }
    return new Program(units, List.copyOf(flags), List.copyOf(libraries));
  }

  /** Beside the includer, else the project's nearest file of that name. */
  private Optional<Path> locate(Path source, SourceText.Include include) {
    Path beside = beside(source, include);
    if (include.quoted() && texts.containsKey(beside)) {
      return Optional.of(beside);
    }
    return byFileName.getOrDefault(String.valueOf(beside.getFileName()), List.of()).stream()
        .filter(candidate -> root.relativize(candidate).endsWith(include.name()))
        // A project's own math.h must not answer for the system's.
        .filter(
            candidate ->
                include.quoted()
                    || searchFolder(candidate, include)
                        .toString()
                        .matches("(?i).*/(include|inc|common)"))
        .min(Comparator.comparing(candidate -> source.relativize(candidate).getNameCount()));
  }

  private static Path beside(Path source, SourceText.Include include) {
    return source.resolveSibling(include.name()).normalize();
  }

  private static Path searchFolder(Path header, SourceText.Include include) {
    return header.resolve("../".repeat(Path.of(include.name()).getNameCount())).normalize();
  }

  private SourceText text(Path source) {
    return Objects.requireNonNull(texts.get(source));
  }
}
