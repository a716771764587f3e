package org.cudabeans.emulator;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The checks report each planted mistake once, at its line, and nothing else. */
@Execution(ExecutionMode.CONCURRENT)
class ChecksTest {
  private static final Path MISTAKES = Workbench.PROGRAMS.resolve("mistakes.cu");
  private static final Pattern MARK = Pattern.compile("(?://|;) ([a-zA-Z-]+): ([a-z-]+)(?=;|$)");

  static Stream<String> bugs() throws IOException {
    try (Stream<Path> files = Files.list(Workbench.PROGRAMS.resolve("bugs"))) {
      return files.map(file -> "bugs/" + file.getFileName()).sorted().toList().stream();
    }
  }

  @ParameterizedTest
  @MethodSource("bugs")
  void aBeginnersProgram(String name) throws Exception {
    Workbench.Outcome outcome =
        Workbench.runChecked(Workbench.common().build(Workbench.Mode.RELEASE, name));
    isReportedOnce(outcome, marksIn(Workbench.PROGRAMS.resolve(name)).get("BUG"));
  }

  @ParameterizedTest
  @EnumSource(names = {"RELEASE", "DEBUG"})
  void everyKindInEverySpace(Workbench.Mode mode) throws Exception {
    Path program = Workbench.common().build(mode, "mistakes.cu");
    Map<String, List<String>> marks = marksIn(MISTAKES);
    assertThat(marks).hasSizeGreaterThan(30);
    for (Map.Entry<String, List<String>> mistake : marks.entrySet()) {
      isReportedOnce(Workbench.runChecked(program, mistake.getKey()), mistake.getValue());
    }
    assertThat(Workbench.runChecked(program, "none")).isEqualTo(new Workbench.Outcome(0, "", ""));
  }

  @ParameterizedTest
  @EnumSource(names = {"RELEASE", "DEBUG"})
  void noFalseAlarm(Workbench.Mode mode) throws Exception {
    assertThat(Workbench.runChecked(Workbench.common().build(mode, "no_mistakes.cu")))
        .isEqualTo(new Workbench.Outcome(0, "cudaSuccess 64\n", ""));
  }

  @ParameterizedTest
  @EnumSource(names = {"RELEASE", "DEBUG"})
  void cubIsBlamedOnlyForWhatItWasGivenAndAtTheCallersLine(Workbench.Mode mode) throws Exception {
    isReportedOnce(
        Workbench.runChecked(Workbench.common().build(mode, "library_calls.cu")),
        marksIn(Workbench.PROGRAMS.resolve("library_calls.cu")).get("BUG"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      before-start | thread (0,0,0) wrote 4 bytes, 4 bytes before the start of 256 bytes of device memory
      straddle     | thread (1,0,0) wrote 4 bytes, reaching 3 bytes past the end of 5 bytes
      one-byte     | note: the 5 bytes of device memory were allocated here
      shared       | just past the end of the shared variable first (252 bytes)
      in-library   | [10000 threads]
      syncwarp     | note: here block (0,0,0), thread (0,0,0) wrote them
      heap-freed   | note: and freed here
      managed-leak | 3 allocations that it makes here, with 300 bytes in all
      """)
  void aFindingSaysWhatHappened(String mistake, String words) throws Exception {
    Path program = Workbench.common().build(Workbench.Mode.RELEASE, "mistakes.cu");
    assertThat(Workbench.runChecked(program, mistake).errors()).contains(words);
  }

  private static void isReportedOnce(Workbench.Outcome outcome, List<String> allowed) {
    assertThat(outcome.errors().lines().filter(line -> !line.contains(": note: ")))
        .as("%s", allowed)
        .singleElement()
        .matches(line -> allowed.stream().anyMatch(line::startsWith));
    assertThat(outcome.status()).isNotZero();
  }

  /** How a report of each mistake may start, by the mistake's name. */
  private static Map<String, List<String>> marksIn(Path source) throws IOException {
    Map<String, List<String>> marks = new LinkedHashMap<>();
    List<String> lines = Files.readAllLines(source);
    for (int i = 0; i < lines.size(); i++) {
      for (MatchResult mark : MARK.matcher(lines.get(i)).results().toList()) {
        marks
            .computeIfAbsent(mark.group(1), name -> new ArrayList<>())
            .add(source + ":" + (i + 1) + ": error: " + mark.group(2) + ": ");
      }
    }
    return marks;
  }
}
