package org.cudabeans.toolchain.doctor;

import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.cudabeans.toolchain.CudaException;

/**
 * One line of the set-up checklist.
 *
 * @param remedy what to do about it; empty if nothing
 */
public record Check(String title, Status status, String finding, String remedy) {
  /** Only FAILED is something that must be mended. */
  public enum Status {
    OK,
    NOTE,
    FAILED,
    SKIPPED
  }

  static Check ok(String title, String finding) {
    return new Check(title, Status.OK, finding, "");
  }

  static Check skipped(String title, String why) {
    return new Check(title, Status.SKIPPED, why, "");
  }

  static Check failed(String title, CudaException failure) {
    return new Check(title, Status.FAILED, String.valueOf(failure.getMessage()), "");
  }

  /** For a terminal or a bug report. */
  public String text() {
    String details =
        Stream.concat(finding.lines(), remedy.lines())
            .collect(Collectors.joining("\n" + " ".repeat(29)));
    return "%-10s%-19s%s"
        .formatted("[" + status.name().toLowerCase(Locale.ROOT) + "]", title, details);
  }
}
