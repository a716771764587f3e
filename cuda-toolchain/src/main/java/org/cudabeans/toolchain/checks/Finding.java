package org.cudabeans.toolchain.checks;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.cudabeans.toolchain.diagnostics.Diagnostic;

/**
 * One mistake that a run with checks found.
 *
 * @param message its file is empty if the line is not known; its text starts with the kind
 * @param notes other lines that have a part in it
 */
public record Finding(Kind kind, Diagnostic message, List<Diagnostic> notes) {
  private static final String NOWHERE = "cudabeans: error: ";

  static Finding of(Kind kind, String file, int line, String text, List<Diagnostic> notes) {
    return new Finding(kind, new Diagnostic(file, line, 0, "error", kind + ": " + text), notes);
  }

  /** Reads what the emulator prints. */
  static List<Finding> parse(String report) {
    List<Finding> findings = new ArrayList<>();
    for (String line : report.lines().toList()) {
      Diagnostic said =
          Diagnostic.parse(line)
              .orElse(new Diagnostic("", 0, 0, "error", line.replace(NOWHERE, "")));
      Optional<Kind> kind =
          Stream.of(Kind.values()).filter(each -> said.text().startsWith(each + ": ")).findAny();
      if (kind.isPresent()) {
        findings.add(new Finding(kind.get(), said, new ArrayList<>()));
      } else if (said.severity().equals("note") && !findings.isEmpty()) {
        findings.get(findings.size() - 1).notes().add(said);
      }
    }
    return findings;
  }

  public boolean hasPlace() {
    return !message.file().isEmpty();
  }

  /** In the form of a compiler's messages. */
  public List<String> lines() {
    return Stream.concat(Stream.of(message), notes.stream())
        .map(
            said ->
                said.file().isEmpty()
                    ? NOWHERE + said.text()
                    : "%s:%s: %s: %s"
                        .formatted(said.file(), said.line(), said.severity(), said.text()))
        .toList();
  }

  /** As in "The checks found 2 problems." */
  public static String summary(List<Finding> findings) {
    return switch (findings.size()) {
      case 0 -> "The checks found no problem.";
      case 1 -> "The checks found 1 problem.";
      default -> "The checks found " + findings.size() + " problems.";
    };
  }
}
