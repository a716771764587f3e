package org.cudabeans.toolchain.build;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Reads the rule that {@code nvcc -MD} writes: a target, then one prerequisite a line. */
final class Depfile {
  private Depfile() {}

  static List<Path> prerequisites(Path file) throws IOException {
    String rule = new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
    return rule.substring(rule.indexOf(" : ") + 2)
        .lines()
        .map(line -> (line.endsWith("\\") ? line.substring(0, line.length() - 1) : line).strip())
        .filter(name -> !name.isEmpty())
        .map(name -> Path.of(name.replace("\\ ", " ")))
        .toList();
  }
}
