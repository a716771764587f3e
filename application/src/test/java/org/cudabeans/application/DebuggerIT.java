package org.cudabeans.application;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cudabeans.application.harness.Widget.State.ENABLED;
import static org.cudabeans.application.harness.Widget.button;
import static org.cudabeans.application.harness.Widget.editor;
import static org.cudabeans.application.harness.Widget.field;
import static org.cudabeans.application.harness.Widget.ofType;
import static org.cudabeans.application.harness.Widget.output;

import java.nio.file.Path;
import org.cudabeans.application.harness.Ide;
import org.cudabeans.application.harness.Sandbox;
import org.cudabeans.application.harness.UiTest;
import org.cudabeans.application.harness.Widget;
import org.junit.jupiter.api.Tag;

/** The debugger, with a real gdb under emu=1. */
class DebuggerIT {
  private static final String PROGRAM =
      """
      #include <cstdio>

      struct Pair {
          int index;
          float half;
      };

      __device__ float blend(float value, const Pair &pair) {
          return value + pair.half;
      }

      __global__ void reverse(float *out) {
          __shared__ float tile[8];
          int i = blockIdx.x * blockDim.x + threadIdx.x;
          Pair pair = {i, 0.5f * i};
          tile[threadIdx.x] = i;
          __syncthreads();
          out[i] = blend(tile[7 - threadIdx.x], pair);
      }

      int main() {
          float *out, last, expected;
          cudaMalloc(&out, 32 * sizeof *out);
          reverse<<<4, 8>>>(out);
          cudaMemcpy(&last, out + 31, sizeof last, cudaMemcpyDeviceToHost);
          printf("Expected: ");
          scanf("%f", &expected);
          puts(last == expected ? "PASSED" : "FAILED");
      }
      """;

  @UiTest
  void walksThroughAKernel(Ide ide, Sandbox sandbox) throws Exception {
    ide.startOn(sandbox.newProject("demo", PROGRAM), "main.cu");
    breakAtTheStore(ide);
    ide.press("control F5");
    ide.find(field("Thread:").containing("(5,0,0)"));
    ide.find(field("Block:").containing("(2,0,0)"));
    awaitLine(ide, 16);
    ide.press("alt shift 1");
    ide.find(variable("i", "21"));
    ide.find(variable("pair", "{index = 21, half = 10.5}"));

    stepTo(ide, "F8", 17);
    stepTo(ide, "F8", 18);
    ide.find(variable("tile", "{16, 17, 18, 19, 20, 21, 22, 23}"));
    ide.replaceText(field("Warp Watch"), "i; pair.half");
    ide.press("ENTER");
    ide.find(ofType("Row").containing("11.5"));
    ide.photograph(sandbox.folder().resolve("debugger.png"));
    ide.pointAtText(editor(), "ile[7 - ");
    ide.find(ofType("JComponent").containing("tile = (float [8]) {16, 17"));

    stepTo(ide, "F7", 9);
    ide.find(variable("value", "18"));
    ide.replaceText(field("Thread:"), "3");
    ide.press("ENTER");
    ide.find(variable("value", "20"));

    ide.press("F5");
    ide.press("control 4");
    ide.focus(output().containing("Expected: "));
    ide.type("39.5");
    ide.press("ENTER");
    assertThat(ide.awaitEnd(output())).contains("PASSED", "exit status 0");
    assertThat(ide.offspring())
        .noneMatch(process -> process.info().command().orElse("").endsWith("gdb"));
  }

  @Tag("slow")
  @UiTest
  void aBreakpointOutlivesARestartAndFinishLeavesNothing(Ide ide, Sandbox sandbox)
      throws Exception {
    Path project = sandbox.newProject("demo", PROGRAM);
    ide.startOn(project, "main.cu");
    breakAtTheStore(ide);
    ide.quit();

    ide.startOn(project, "main.cu");
    ide.press("control F5");
    ide.find(field("Thread:").containing("(5,0,0)"));
    ide.press("control shift F7");
    ide.type("pair.index * 2");
    ide.click(button("OK"));
    ide.press("alt shift 1");
    ide.find(variable("pair.index * 2", "42"));
    ide.photograph(sandbox.folder().resolve("watch.png"));
    ide.press("alt shift 3");
    ide.find(ofType("Row").containing("main.cu:16"));
    ide.menu("Debug");
    ide.photograph(sandbox.folder().resolve("menu.png"));
    ide.press("ESCAPE");
    ide.press("ESCAPE");
    ide.press("shift F5");
    ide.find(output().containing("Debug stopped"));
    ide.until(
        "no debugger or program",
        () ->
            ide.offspring().stream()
                .noneMatch(process -> process.info().command().orElse("").matches(".*(gdb|demo)")));
  }

  private static void breakAtTheStore(Ide ide) throws Exception {
    ide.clickText(editor(), "tile[threadIdx.x] = i");
    ide.press("control F8");
    ide.press("control shift F8");
    ide.replaceText(field("Condition:"), "blockIdx.x == 2 && threadIdx.x == 5");
    ide.click(button("OK"));
    ide.focus(editor());
  }

  private static void stepTo(Ide ide, String key, int line) throws Exception {
    ide.find(field("Thread:").and(ENABLED));
    ide.press(key);
    awaitLine(ide, line);
  }

  private static void awaitLine(Ide ide, int line) throws Exception {
    ide.find(
        new Widget.Query(
            "line " + line,
            widget ->
                widget.types().contains("JLabel") && widget.text().strip().startsWith(line + ":")));
  }

  private static Widget.Query variable(String name, String value) {
    return new Widget.Query(
        name + " = " + value,
        widget ->
            widget.types().contains("Row")
                && widget.text().contains(name)
                && widget.text().endsWith(value));
  }
}
