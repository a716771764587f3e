package org.cudabeans.toolchain.commands;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.cudabeans.toolchain.project.ProjectFiles;
import org.cudabeans.toolchain.project.SourceText;
import org.cudabeans.toolchain.shadow.Shadow;

/**
 * How each source of a project is compiled, for tools that read code outside a build.
 *
 * @param shadow the toolkit in one standard layout, with any bridged headers
 * @param units by file, headers included
 * @param compiled the files that are compiled by themselves
 * @param fromBuild false if the flags are only guessed from #include lines, as before trust
 */
public record ProjectCommands(
    Shadow shadow, Map<Path, UnitCommand> units, List<Path> compiled, boolean fromBuild) {
  /**
   * Gives every source that {@code known} leaves out the flags of its includer, or nearest
   * neighbour.
   */
  public static ProjectCommands complete(
      Shadow shadow, List<UnitCommand> known, List<Path> sources, boolean fromBuild) {
    Map<Path, UnitCommand> units = new TreeMap<>();
    known.forEach(
        command ->
            units.merge(
                command.file(),
                command,
                (first, second) -> second.cuda() && !first.cuda() ? second : first));
    List<Path> compiled = List.copyOf(units.keySet());
    Map<Path, UnitCommand> byFolder = new HashMap<>();
    for (UnitCommand command : units.values()) {
      for (Path folder = command.file().getParent(); folder != null; folder = folder.getParent()) {
        byFolder.merge(
            folder, command, (first, second) -> second.cuda() && !first.cuda() ? second : first);
      }
    }
    for (Path source : sources) {
      if (ProjectFiles.isUnit(source) && !units.containsKey(source)) {
        units.put(source, nearest(source, byFolder).applyTo(source, ProjectFiles.isCuda(source)));
      }
    }
    followIncludes(units, sources);
    for (Path header : sources) {
      units.computeIfAbsent(header, file -> nearest(file, byFolder).applyTo(file, true));
    }
    return new ProjectCommands(shadow, Collections.unmodifiableMap(units), compiled, fromBuild);
  }

  private static UnitCommand nearest(Path file, Map<Path, UnitCommand> byFolder) {
    for (Path folder = file.getParent(); folder != null; folder = folder.getParent()) {
      UnitCommand neighbour = byFolder.get(folder);
      if (neighbour != null) {
        return neighbour;
      }
    }
    return new UnitCommand(file, true, List.of(), List.of());
  }

  /** CUDA units go first: a header that both kinds include may use CUDA's keywords. */
  private static void followIncludes(Map<Path, UnitCommand> units, List<Path> sources) {
    Map<String, List<Path>> byName =
        sources.stream().collect(Collectors.groupingBy(source -> source.getFileName().toString()));
    for (boolean cuda : List.of(true, false)) {
      Deque<UnitCommand> pending =
          units.values().stream()
              .filter(unit -> unit.cuda() == cuda)
              .collect(Collectors.toCollection(ArrayDeque::new));
      while (!pending.isEmpty()) {
        UnitCommand includer = pending.remove();
        for (SourceText.Include include : SourceText.read(includer.file()).includes()) {
          Path beside = includer.file().resolveSibling(include.name()).normalize();
          List<Path> named = byName.getOrDefault(String.valueOf(beside.getFileName()), List.of());
          (Files.isRegularFile(beside) && !named.isEmpty()
                  ? Optional.of(beside)
                  : named.stream().findFirst())
              .filter(header -> !units.containsKey(header))
              .map(
                  header ->
                      includer.applyTo(
                          header, cuda || ProjectFiles.extension(header).equals("cuh")))
              .ifPresent(
                  command -> {
                    units.put(command.file(), command);
                    pending.add(command);
                  });
        }
      }
    }
  }
}
