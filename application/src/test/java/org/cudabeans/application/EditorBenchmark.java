package org.cudabeans.application;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cudabeans.application.AssistedEditor.PROPOSAL;
import static org.cudabeans.application.harness.Widget.button;
import static org.cudabeans.application.harness.Widget.editor;
import static org.cudabeans.application.harness.Widget.ofType;
import static org.cudabeans.application.harness.Widget.row;

import java.awt.event.KeyEvent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import javax.swing.KeyStroke;
import org.cudabeans.application.harness.Ide;
import org.cudabeans.application.harness.Sandbox;
import org.cudabeans.application.harness.UiTest;

/**
 * Times the editor in the real IDE with the real clangd. Run it with {@code mvn -q -DskipTests
 * -Pbenchmark verify -Dit.test=EditorBenchmark}.
 */
class EditorBenchmark {
  private static final int COMPLETION_ROUNDS = 21;

  /** A person looks at a new project's files before opening one. */
  private static final int GLANCE_MILLIS = 3_000;

  private static final int STEAL_COLUMN = 8;
  private static final int KERNELS = 2_500;
  private static final int TYPED_LINES = 8;
  private static final String TYPED = "values[i] += 0.5f * (n - 1);";

  /**
   * Each changes the meaning of the whole rest of the file; the last but one floods it with errors.
   */
  private static final List<String> SWEEPING =
      List.of("\n/* open", " */", "\nputs(R\"(open", ")\");", "\n#define values 1", "\nint j;");

  private static final int KEY_INTERVAL_MILLIS = 80;

  /** The next keys then meet the server's answers. */
  private static final int SHORT_REST_MILLIS = 2_400;

  /** By then all answers are shown, the Navigator's last. */
  private static final int LONG_REST_MILLIS = 5_000;

  private static final String KERNEL =
      """
      // Scales one element for each thread.
      __global__ void scale%d(float *values, int n) {
          int i = blockIdx.x * blockDim.x + threadIdx.x;
          if (i < n) {
              values[i] *= 2.0f;
          }
      }

      """;

  @UiTest
  void measureEditor(Ide ide, Sandbox sandbox) throws Exception {
    firstDiagnostics(ide, sandbox, "first", 0, "with empty caches");
    new ProjectDialogs(ide).close("first");
    ide.quit();
    firstDiagnostics(ide, sandbox, "hasty", 0, "at once after a start");
    new ProjectDialogs(ide).close("hasty");
    ide.quit();
    startOnFile(ide, sandbox);
    new ProjectDialogs(ide).close("resumed");
    ide.quit();
    Path project = firstDiagnostics(ide, sandbox, "bench", GLANCE_MILLIS, "after a start");
    AssistedEditor assisted = new AssistedEditor(ide);

    List<Double> times = new ArrayList<>();
    ide.clickText(editor(), "int i = blockIdx");
    ide.press("END");
    ide.type(" i = threadIdx.");
    ide.find(PROPOSAL);
    ide.photograph(sandbox.folder().resolve("editor.png"));
    for (int round = 0; round < COMPLETION_ROUNDS; round++) {
      ide.press("ESCAPE");
      ide.awaitGone(PROPOSAL);
      long asked = System.nanoTime();
      ide.press("control SPACE");
      ide.find(PROPOSAL);
      times.add(millisSince(asked));
    }
    print("Warm completion, median of %d: %.0f ms", COMPLETION_ROUNDS, median(times));
    ide.press("ESCAPE");
    ide.press("control S");

    StringBuilder large = new StringBuilder();
    for (int kernel = 0; kernel < KERNELS; kernel++) {
      large.append(KERNEL.formatted(kernel).replace("2.0f", kernel == 0 ? "big" : "2.0f"));
    }
    Files.writeString(project.resolve("large.cu"), large);
    new ProjectDialogs(ide).contextMenu("large.cu", "Open");
    ide.find(editor().containing("scale" + (KERNELS - 1)));
    assisted.awaitMessage(5, "'big'");
    ide.awaitGone(ofType("JProgressBar"));
    ide.press("control HOME");
    ide.press("DOWN");
    ide.press("END");
    type(ide, "a line", Collections.nCopies(TYPED_LINES, "\n" + TYPED), SHORT_REST_MILLIS);
    type(ide, "a dot that opens completion", List.of("\ni = threadIdx."), LONG_REST_MILLIS);
    ide.find(PROPOSAL);
    ide.press("ESCAPE");
    ide.type("x;");
    ide.press("control S");
    String typed = ("    " + TYPED + "\n").repeat(TYPED_LINES);
    ide.until(
        "the typed lines", () -> Files.readString(project.resolve("large.cu")).contains(typed));

    // After a visit to the end, NetBeans keeps the whole file lexed.
    for (String key : List.of("control END", "control HOME", "END")) {
      ide.press(key);
    }
    type(ide, "a sweeping edit", SWEEPING, LONG_REST_MILLIS);
    typeBesideNavigator(ide);
    ide.press("control S");
    ide.until(
        "the edits",
        () -> Files.readString(project.resolve("large.cu")).contains(String.join("", SWEEPING)));
  }

  /** A new line moves every symbol below it, and the Navigator makes all their nodes anew. */
  private static void typeBesideNavigator(Ide ide) throws Exception {
    ide.press("control 7");
    ide.find(row("scale0"));
    ide.press("control 0");
    List<String> lines = List.of("\n#undef values", "\nint added;");
    type(ide, "a line beside the Navigator", lines, LONG_REST_MILLIS);
    assertThat(ide.peek(row("added"))).as("the refresh, within the timed rest").isPresent();
    type(ide, "a sweeping edit beside the Navigator", SWEEPING, LONG_REST_MILLIS);
  }

  private static Path firstDiagnostics(Ide ide, Sandbox sandbox, String name, int rest, String when)
      throws Exception {
    Path project = templateWithError(sandbox, name);
    ide.start();
    new ProjectDialogs(ide).open(project);
    Thread.sleep(rest);
    ide.rightClick(row("vector_add.cu"));
    ide.find(button("Open"));
    long opened = System.nanoTime();
    ide.menu("Open");
    new AssistedEditor(ide).awaitMessage(10, "'k'");
    print("First diagnostics %s, from opening the file: %.0f ms", when, millisSince(opened));
    return project;
  }

  private static void startOnFile(Ide ide, Sandbox sandbox) throws Exception {
    Path project = templateWithError(sandbox, "resumed");
    ide.start(project.toString(), project.resolve("vector_add.cu").toString());
    new AssistedEditor(ide).awaitMessage(10, "'k'");
    double seconds = ide.secondsSinceLaunch() - ide.secondsUntilWindow();
    print("First diagnostics when started on the file, from the window: %.0f ms", seconds * 1e3);
  }

  private static Path templateWithError(Sandbox sandbox, String name) throws Exception {
    Path project = sandbox.newProject(name);
    Path template = project.resolve("vector_add.cu");
    Files.writeString(template, Files.readString(template).replace("b[i];\n", "b[k];\n"));
    return project;
  }

  /** At a typist's pace. A piece's pause includes the rest after it. */
  private static void type(Ide ide, String what, List<String> pieces, int rest) throws Exception {
    List<Double> pauses = new ArrayList<>();
    List<Long> stolen = new ArrayList<>();
    ide.longestPause();
    for (String piece : pieces) {
      long stolenBefore = stolenMillis();
      for (char key : piece.toCharArray()) {
        ide.tap(keyStroke(key));
        Thread.sleep(KEY_INTERVAL_MILLIS);
      }
      Thread.sleep(rest);
      pauses.add(ide.longestPause().toNanos() / 1e6);
      stolen.add(stolenMillis() - stolenBefore);
    }
    print(
        "Longest event-thread pause in %d lines while typing %s: %s ms",
        KERNELS * 8, what, pauses.stream().map(Math::round).toList());
    print("  Taken from the cores meanwhile by other virtual machines: %s ms", stolen);
  }

  /** Linux counts it in hundredths of a second. */
  private static long stolenMillis() throws IOException {
    String allCores = Files.readAllLines(Path.of("/proc/stat")).get(0);
    return Long.parseLong(allCores.split(" +", -1)[STEAL_COLUMN]) * 10;
  }

  /** On Xvfb's US keyboard. */
  private static String keyStroke(char key) {
    return switch (key) {
      case '"' -> "shift QUOTE";
      case '#' -> "shift 3";
      case 'I', 'R' -> "shift " + key;
      case '+' -> "shift EQUALS";
      case '*' -> "shift 8";
      case '(' -> "shift 9";
      case ')' -> "shift 0";
      default -> KeyStroke.getKeyStroke(KeyEvent.getExtendedKeyCodeForChar(key), 0).toString();
    };
  }

  private static double millisSince(long start) {
    return (System.nanoTime() - start) / 1e6;
  }

  private static double median(List<Double> times) {
    return times.stream().sorted().toList().get(times.size() / 2);
  }

  private static void print(String format, Object... values) {
    System.out.println(String.format(Locale.ROOT, format, values));
  }
}
