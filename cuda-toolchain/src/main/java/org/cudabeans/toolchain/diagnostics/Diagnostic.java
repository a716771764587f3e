package org.cudabeans.toolchain.diagnostics;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A compiler's message about one place in a source.
 *
 * @param file as the tool wrote it, so perhaps relative to the build's folder
 * @param column 0 if the tool gave none
 * @param severity error, warning or note
 */
public record Diagnostic(String file, int line, int column, String severity, String text) {
  private static final int MAX_LINE_LENGTH = 20_000;
  private static final String SEVERITY =
      "(?:catastrophic |fatal |internal )?(?<severity>error|warning|note|remark)";
  private static final Pattern NVCC =
      Pattern.compile(
          "(?<file>\\S.*?)\\((?<line>\\d{1,9})\\): " + SEVERITY + "(?: #[\\w-]+)?: (?<text>.*)");
  private static final Pattern GCC =
      Pattern.compile(
          "(?<file>\\S.*?):(?<line>\\d{1,9}):(?:(?<column>\\d{1,9}):)? "
              + SEVERITY
              + ": (?<text>.*)");

  private static final Pattern WITHOUT_SEVERITY =
      Pattern.compile(
          "(?:\\S*ld\\S*: |CMake (?=Error|Warning).*? at )?(?<file>\\S.*?):(?<line>\\d{1,9})"
              + "(?:: (?=\\*\\*\\* |undefined reference|multiple definition)| (?=\\(\\w+\\):$))(?<text>.*)");

  /** Reads one line of a build's output. */
  public static Optional<Diagnostic> parse(String outputLine) {
    if (outputLine.length() > MAX_LINE_LENGTH) {
      return Optional.empty();
    }
    Matcher nvcc = NVCC.matcher(outputLine);
    if (nvcc.matches()) {
      return Optional.of(of(nvcc, null));
    }
    Matcher gcc = GCC.matcher(outputLine);
    if (gcc.matches()) {
      return Optional.of(of(gcc, gcc.group("column")));
    }
    // make, CMake, and the linker when it has debug information.
    Matcher other = WITHOUT_SEVERITY.matcher(outputLine);
    return other.matches()
        ? Optional.of(
            new Diagnostic(
                other.group("file"),
                Integer.parseInt(other.group("line")),
                0,
                outputLine.startsWith("CMake Warning") ? "warning" : "error",
                other.group("text").replace("*** ", "")))
        : Optional.empty();
  }

  private static Diagnostic of(Matcher found, @Nullable String column) {
    return new Diagnostic(
        found.group("file"),
        Integer.parseInt(found.group("line")),
        column == null ? 0 : Integer.parseInt(column),
        found.group("severity").replace("remark", "note"),
        found.group("text"));
  }
}
