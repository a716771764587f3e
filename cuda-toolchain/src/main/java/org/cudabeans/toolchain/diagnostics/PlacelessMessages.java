package org.cudabeans.toolchain.diagnostics;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.cudabeans.toolchain.project.ProjectFiles;

/**
 * ptxas, nvlink and the linker name a symbol or a temporary file, never a line of the source. This
 * finds the line by the name.
 */
record PlacelessMessages(SourceSearch search) {
  private static final Pattern IN_ASSEMBLY =
      Pattern.compile(
          "ptxas (?:\\S*tmpxft_[^-]*-\\d+_)?(.*?)(?:\\.compute_\\d+)?\\.ptx, line \\d+; (error|fatal|warning) *: ([^']*'([^']+)'.*)");
  private static final Pattern ABOUT_FUNCTION =
      Pattern.compile("(?:ptxas|nvlink) (error|fatal|warning) *: ([^']*'([^']+)'.*)");
  private static final Pattern FROM_LINKER =
      Pattern.compile(
          "(?:\\S*ld\\S*: )?(?:tmpxft_[^-]*-\\d+_)?([^:]*?)(?:\\.cudafe1)?\\.\\w+:\\(\\S+\\): ((?:undefined reference to|multiple definition of) [`‘]([^'’]+).*)");

  Optional<Diagnostic> locate(String line) {
    if (line.length() > 4000
        || !(line.startsWith("ptxas") || line.startsWith("nvlink") || line.contains("):"))) {
      return Optional.empty();
    }
    Matcher assembly = IN_ASSEMBLY.matcher(line);
    if (assembly.matches()) {
      Pattern statement =
          Pattern.compile(
              "\\basm\\b[^(]{0,30}\\((?:[^\"]*+\"[^\"]*+\"){0,60}?[^\";]*+\"[^\"]*?("
                  + Pattern.quote(assembly.group(4))
                  + ")");
      return place(
          search
              .find(named(assembly.group(1)), statement)
              .or(() -> search.find(file -> true, statement)),
          assembly.group(2),
          assembly.group(3));
    }
    Matcher function = ABOUT_FUNCTION.matcher(line);
    if (function.matches()) {
      String prefix = line.contains("Entry function") ? "__global__[^;{]{0,200}?" : "";
      return place(
          use(file -> ProjectFiles.extension(file).startsWith("cu"), prefix, function.group(3)),
          function.group(1),
          function.group(2));
    }
    Matcher linker = FROM_LINKER.matcher(line);
    return linker.matches()
        ? place(use(named(linker.group(1)), "", linker.group(3)), "error", linker.group(2))
        : Optional.empty();
  }

  /** A call inside a function is indented, so it is preferred to the declaration. */
  private Optional<SourceSearch.Place> use(Predicate<Path> files, String prefix, String symbol) {
    String name = symbol.replaceFirst("[(<\\[].*", "").replaceFirst(".*(::| )", "");
    if (!name.matches("\\w+")) {
      return Optional.empty();
    }
    String word = "\\b(" + name + ")\\b";
    return prefix.isEmpty()
        ? search
            .find(files, Pattern.compile("(?m)(?:^[ \\t]|\\{).*?" + word))
            .or(() -> search.find(files, Pattern.compile(word)))
        : search.find(files, Pattern.compile(prefix + word));
  }

  private static Predicate<Path> named(String stem) {
    String name = stem.substring(stem.lastIndexOf('/') + 1);
    return file -> ProjectFiles.isUnit(file) && ProjectFiles.stem(file).equals(name);
  }

  private static Optional<Diagnostic> place(
      Optional<SourceSearch.Place> place, String severity, String text) {
    return place.map(
        found ->
            new Diagnostic(
                found.file().toString(),
                found.line(),
                0,
                severity.replace("fatal", "error"),
                text));
  }
}
