package org.cudabeans.emulator.isa;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * What instructions gave for the harness's operands, and the program that prints it: a line for
 * each instruction, with a digest of its results or, if it is approximate, operands and results.
 */
public final class Vectors {
  public static final String RECORD_AGAIN =
      "run scripts/record-instructions on a machine with a GPU";

  private static final Path FOLDER = Path.of("src/test/resources/vectors");

  /** The host compiler takes more than twice as long for a kernel of twice the size. */
  private static final int PROBES_PER_KERNEL = 100;

  /** Forms of each row beyond those that it takes to make every choice. */
  private static final int EXTRA_FORMS = 3;

  private record Line(Specimen specimen, String results) {
    static Line of(String line) {
      String[] columns = line.split(" = ", 2);
      return new Line(
          Specimen.of(columns[0])
              .orElseThrow(() -> new AssertionError("no row matches " + columns[0])),
          columns[1]);
    }
  }

  private final List<Line> lines;

  private Vectors(String text) {
    this(text.lines().map(Line::of).toList());
  }

  private Vectors(List<Line> lines) {
    this.lines = lines;
  }

  public static Vectors recorded() throws IOException {
    return new Vectors(Files.readString(FOLDER.resolve("recorded.txt")));
  }

  /** Prints the program for today's table. An argument sets the number of extra forms. */
  public static void main(String[] arguments) throws IOException {
    int extra = arguments.length == 0 ? EXTRA_FORMS : Integer.parseInt(arguments[0]);
    System.out.print(
        program(
            Specimens.rows().stream()
                .flatMap(row -> Specimens.covering(row, extra).stream())
                .toList()));
  }

  /** Those of one part of the table, such as "threads.txt". */
  public Vectors of(String part) {
    return new Vectors(
        lines.stream().filter(line -> line.specimen.row().part().equals(part)).toList());
  }

  List<Specimen> specimens() {
    return lines.stream().map(Line::specimen).toList();
  }

  /** The CUDA source that runs the same instructions again. */
  public String program() throws IOException {
    return program(specimens());
  }

  private static String program(List<Specimen> specimens) throws IOException {
    StringBuilder source = new StringBuilder(Files.readString(FOLDER.resolve("harness.cuh")));
    StringBuilder runs = new StringBuilder();
    for (int first = 0; first < specimens.size(); first += PROBES_PER_KERNEL) {
      String kernel = "probes" + first;
      source.append("PROBES(%s,\n".formatted(kernel));
      runs.append("run(%s, {\n".formatted(kernel));
      int words = 0;
      for (Specimen specimen :
          specimens.subList(first, Math.min(first + PROBES_PER_KERNEL, specimens.size()))) {
        Probe probe = new Probe(specimen, kernel, words);
        source.append("PROBE(\"%s\")\n".formatted(probe.ptx()));
        runs.append("{\"%s\", \"%s\"},\n".formatted(specimen.text(), probe.results()));
        words += probe.results().length();
      }
      source.append(")\n");
      runs.append("});\n");
    }
    return source + "void runAll() {\n" + runs + "}\n";
  }

  /** Names each instruction for which the program's output does not agree with these vectors. */
  public List<String> differencesFrom(String output) {
    List<Line> others = new Vectors(output).lines;
    if (others.size() != lines.size()) {
      return List.of("%d lines for %d instructions".formatted(others.size(), lines.size()));
    }
    List<String> differences = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      Line gpu = lines.get(i);
      String[] expected = gpu.results.split(" ", -1);
      String[] actual = others.get(i).results.split(" ", -1);
      for (int k = 0; k < expected.length; k++) {
        if (!agree(gpu.specimen, expected[k], actual[k])) {
          differences.add("%s: %s, not %s".formatted(gpu.specimen.text(), actual[k], expected[k]));
        }
      }
    }
    return differences;
  }

  private static boolean agree(Specimen specimen, String gpu, String ours) {
    return Tolerance.applies(specimen)
        ? Tolerance.allows(specimen, word(gpu, 0), word(gpu, 1), word(ours, 1))
        : gpu.equals(ours);
  }

  private static long word(String pair, int index) {
    return Long.parseUnsignedLong(pair.split(">", 2)[index], 16);
  }
}
