package org.cudabeans.toolchain.toolkit;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads facts out of a toolkit's headers. */
final class Headers {
  private Headers() {}

  /** The first group of the first match; empty also if the header cannot be read. */
  static Optional<Integer> number(Path header, Pattern pattern) {
    try {
      Matcher found = pattern.matcher(Files.readString(header, StandardCharsets.ISO_8859_1));
      return found.find() ? Optional.of(Integer.valueOf(found.group(1))) : Optional.empty();
    } catch (IOException unreadable) {
      return Optional.empty();
    }
  }
}
