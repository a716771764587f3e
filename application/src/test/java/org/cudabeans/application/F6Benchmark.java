package org.cudabeans.application;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cudabeans.application.harness.Widget.editor;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.cudabeans.application.harness.Ide;
import org.cudabeans.application.harness.Sandbox;
import org.cudabeans.application.harness.UiTest;
import org.cudabeans.application.harness.Widget.Query;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.toolkit.ToolChoice;

/**
 * Times F6 in the real IDE, from the key press until the end line is in the Output window, in turn
 * with the same work in a terminal. Run it with {@code mvn -q -DskipTests -Pbenchmark verify}.
 */
class F6Benchmark {
  private static final int UNCHANGED_ROUNDS = 21;
  private static final int EDIT_ROUNDS = 9;

  @UiTest
  void measure(Ide ide, Sandbox sandbox) throws Exception {
    Path project = sandbox.newProject("bench");
    String nvcc =
        Workbench.shared()
            .toolCollections()
            .resolve(ToolChoice.DEFAULT)
            .toolkit()
            .nvcc()
            .toString();
    ide.startOn(project, "vector_add.cu");
    print("Very first F6, with empty caches: %.2f s", timeF6(ide));

    // The first make in a terminal may have work to do that later ones do not.
    time(sandbox, project, "make", "emu=1", "run");
    List<Double> f6 = new ArrayList<>();
    List<Double> make = new ArrayList<>();
    List<Double> bareMake = new ArrayList<>();
    String standIn =
        Files.readString(project.resolve("obj/emurelease/compile-settings")).split("'")[1];
    for (int round = 0; round < UNCHANGED_ROUNDS; round++) {
      f6.add(timeF6(ide));
      make.add(time(sandbox, project, "make", "emu=1", "run"));
      bareMake.add(time(sandbox, project, "make", "emu=1", "run", "EMU_NVCC=" + standIn));
    }
    print(
        "Nothing changed, medians of %d: F6 %.3f s, make emu=1 run %.3f s, difference %+.3f s",
        UNCHANGED_ROUNDS, median(f6), median(make), median(f6) - median(make));

    print(
        "  make without its call to CudaBeans %.3f s, difference %+.3f s",
        median(bareMake), median(f6) - median(bareMake));

    List<Double> edit = new ArrayList<>();
    List<Double> plain = new ArrayList<>();
    String program = sandbox.folder().resolve("plain").toString();
    for (int round = 0; round < EDIT_ROUNDS; round++) {
      editKernel(ide, round);
      edit.add(timeF6(ide));
      plain.add(time(sandbox, project, nvcc, "vector_add.cu", "-o", program));
    }
    print(
        "Kernel edited, medians of %d: F6 %.2f s, nvcc alone %.2f s, ratio %.2f",
        EDIT_ROUNDS, median(edit), median(plain), median(edit) / median(plain));
  }

  /** Changes the kernel's machine code, so that no cache has it, but not its result. */
  private static void editKernel(Ide ide, int round) throws Exception {
    ide.clickText(editor(), "int i = blockIdx.x");
    ide.press("END");
    String guard = " if (i == -" + (round + 1) + ") return;";
    ide.type(guard);
    ide.find(editor().containing(guard));
  }

  static double timeF6(Ide ide) throws Exception {
    Query output = ide.nextOutput();
    long start = System.nanoTime();
    ide.press("F6");
    String text = ide.find(output.containing("Run finished")).text();
    double seconds = (System.nanoTime() - start) / 1e9;
    assertThat(text).contains("PASSED");
    ide.awaitEnd(output);
    return seconds;
  }

  static double time(Sandbox sandbox, Path folder, String... command) throws Exception {
    long start = System.nanoTime();
    Sandbox.Result result = sandbox.run(folder, command);
    double seconds = (System.nanoTime() - start) / 1e9;
    assertThat(result.status()).as(result.output()).isZero();
    return seconds;
  }

  static double median(List<Double> times) {
    return times.stream().sorted().toList().get(times.size() / 2);
  }

  static void print(String format, Object... values) {
    System.out.println(String.format(Locale.ROOT, format, values));
  }
}
