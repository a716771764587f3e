package org.cudabeans.toolchain.project;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What can be read from a Makefile without running make, which would run its code. */
public record MakefileText(Path file, List<Line> lines) {
  private static final Pattern ASSIGNMENT =
      Pattern.compile("(?s)\\s*+(?:export\\s++)?([A-Za-z_][\\w.]*+)\\s*+([:+?]{0,2}=)(.*)");
  private static final Pattern INCLUDE = Pattern.compile("\\s*+[-s]?include\\s++(.*)");

  /**
   * A line without its comment, joined with those that continue it.
   *
   * @param number where it starts, from 1
   */
  public record Line(int number, String text) {}

  /** {@code operator} is one of = := ?= +=. */
  public record Assignment(String name, String operator, String value, Line line) {}

  public static MakefileText read(Path file) {
    List<Line> lines = new ArrayList<>();
    StringBuilder joined = new StringBuilder();
    int number = 0;
    int start = 1;
    for (String physical : (ProjectFiles.text(file) + "\n\n").lines().toList()) {
      number++;
      if (physical.endsWith("\\")) {
        joined.append(physical, 0, physical.length() - 1).append(' ');
        continue;
      }
      String text = joined.append(physical).toString().split("(?<!\\\\)#", 2)[0];
      if (!text.isBlank()) {
        lines.add(new Line(start, text));
      }
      joined.setLength(0);
      start = number + 1;
    }
    return new MakefileText(file, lines);
  }

  public List<Assignment> assignments() {
    List<Assignment> assignments = new ArrayList<>();
    for (Line line : lines) {
      Matcher found = ASSIGNMENT.matcher(line.text());
      if (found.matches()) {
        assignments.add(
            new Assignment(found.group(1), found.group(2), found.group(3).strip(), line));
      }
    }
    return assignments;
  }

  /** The words that a variable is given, not expanded, whatever conditions surround them. */
  public List<String> words(String variable) {
    return assignments().stream()
        .filter(assignment -> assignment.name().equals(variable) && !assignment.value().isEmpty())
        .flatMap(assignment -> Stream.of(assignment.value().split("\\s+")))
        .toList();
  }

  /** The included files that exist and are named outright or through one plain variable. */
  public List<Path> includes() {
    List<Path> included = new ArrayList<>();
    for (Line line : lines) {
      Matcher found = INCLUDE.matcher(line.text());
      if (found.matches()) {
        for (String name : withPlainVariables(found.group(1)).strip().split("\\s+", -1)) {
          if (name.indexOf('\0') < 0) {
            included.add(file.resolveSibling(name).normalize());
          }
        }
      }
    }
    return included.stream().filter(Files::isRegularFile).toList();
  }

  private String withPlainVariables(String text) {
    return Pattern.compile("\\$[({](\\w+)[)}]")
        .matcher(text)
        .replaceAll(
            reference ->
                Matcher.quoteReplacement(
                    words(reference.group(1)).stream().findFirst().orElse("")));
  }

  public boolean hasRule(String target) {
    return lines.stream()
        .anyMatch(
            line -> {
              int colon = line.text().indexOf(':');
              return colon > 0
                  && !line.text().startsWith("\t")
                  && !line.text().startsWith(":=", colon)
                  && List.of(line.text().substring(0, colon).strip().split("\\s+"))
                      .contains(target);
            });
  }
}
