package org.cudabeans.toolchain.diagnostics;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.site.Mirror;

/** Reads a build's output line by line, and finds the place that each message is about. */
public final class BuildOutput {

  /**
   * One line, ready to show.
   *
   * @param text with names demangled
   * @param diagnostic whose file is the absolute path of one that exists
   */
  public record Line(String text, Optional<Diagnostic> diagnostic) {}

  private final Mirror mirror;
  private final MakeFolders folders;
  private final Demangler demangler;
  private final SourceSearch search;

  /** For one plan, which starts in {@code folder}. Not thread-safe. */
  public BuildOutput(Machine machine, Path projectFolder, Path folder, Mirror mirror) {
    this.mirror = mirror;
    folders = new MakeFolders(Path.of(mirror.here(folder.toString())));
    demangler = new Demangler(machine);
    search = new SourceSearch(projectFolder);
  }

  /** May search the project's files, so not for the event thread. */
  public Line read(String line) {
    String text = demangler.demangle(mirror.here(line));
    try {
      folders.follow(text);
      return new Line(
          text,
          Diagnostic.parse(text)
              .flatMap(this::located)
              .or(() -> new PlacelessMessages(search).locate(text)));
    } catch (InvalidPathException notAPath) {
      return new Line(text, Optional.empty());
    }
  }

  /** A recipe's own cd says nothing, so the project is searched as a last resort. */
  private Optional<Diagnostic> located(Diagnostic diagnostic) {
    return folders.candidates().stream()
        .map(folder -> folder.resolve(diagnostic.file()).normalize())
        .filter(Files::isRegularFile)
        .findFirst()
        .or(() -> search.onlyFileEndingIn(diagnostic.file()))
        .map(
            file ->
                new Diagnostic(
                    file.toString(),
                    diagnostic.line(),
                    diagnostic.column(),
                    diagnostic.severity(),
                    diagnostic.text()));
  }
}
