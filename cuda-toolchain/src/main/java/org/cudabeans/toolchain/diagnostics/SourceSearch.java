package org.cudabeans.toolchain.diagnostics;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.project.ProjectFiles;
import org.cudabeans.toolchain.project.SourceText;
import org.jspecify.annotations.Nullable;

/** Looks for files and names in a project's sources, which it lists only when first asked. */
final class SourceSearch {
  private static final int MAX_SEARCHES = 50;

  /** A line of a file, from 1. */
  record Place(Path file, int line) {}

  private final Path root;
  private @Nullable List<Path> sources;
  private int searches;

  SourceSearch(Path root) {
    this.root = root;
  }

  Optional<Path> onlyFileEndingIn(String relative) {
    Path tail = Path.of(relative.replaceFirst("^(\\.\\.?/)++", "")).normalize();
    List<Path> matches =
        sources().stream().filter(source -> source.endsWith(tail)).limit(2).toList();
    return matches.size() == 1 ? Optional.of(matches.get(0)) : Optional.empty();
  }

  /** Where the pattern's first group first matches outside comments, in the files that fit. */
  Optional<Place> find(Predicate<Path> fits, Pattern pattern) {
    // A broken link prints thousands of messages, of which the first few matter.
    if (++searches > MAX_SEARCHES) {
      return Optional.empty();
    }
    for (Path source : sources().stream().filter(fits).toList()) {
      String code = SourceText.code(ProjectFiles.text(source), true);
      Matcher found = pattern.matcher(code);
      if (found.find()) {
        return Optional.of(
            new Place(
                source,
                1
                    + (int)
                        code.substring(0, found.start(1)).chars().filter(c -> c == '\n').count()));
      }
    }
    return Optional.empty();
  }

  private List<Path> sources() {
    if (sources == null) {
      try {
        sources = ProjectFiles.sources(root, folder -> false);
      } catch (CudaException tooLarge) {
        sources = List.of();
      }
    }
    return sources;
  }
}
