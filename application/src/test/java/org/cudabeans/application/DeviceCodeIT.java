package org.cudabeans.application;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cudabeans.application.harness.Widget.State.EDITABLE;
import static org.cudabeans.application.harness.Widget.State.FOCUSED;
import static org.cudabeans.application.harness.Widget.State.SELECTED;
import static org.cudabeans.application.harness.Widget.editor;
import static org.cudabeans.application.harness.Widget.field;
import static org.cudabeans.application.harness.Widget.ofType;
import static org.cudabeans.application.harness.Widget.row;
import static org.cudabeans.application.harness.Widget.text;

import java.nio.file.Files;
import java.nio.file.Path;
import org.cudabeans.application.harness.Ide;
import org.cudabeans.application.harness.Sandbox;
import org.cudabeans.application.harness.UiTest;
import org.cudabeans.application.harness.Widget.Query;
import org.junit.jupiter.api.Tag;

/** The Kernels window, View PTX and View SASS, on a machine without a GPU. */
class DeviceCodeIT {
  private static final String SOURCE =
      """
      __constant__ float weights[16];

      __global__ void scale(float *data, int n) {
          int i = blockIdx.x * blockDim.x + threadIdx.x;
          if (i < n) {
              data[i] *= 3.0f;
          }
      }

      __global__ void reverse(float4 *data) {
          __shared__ float4 tile[1024];
          tile[threadIdx.x] = data[threadIdx.x];
          __syncthreads();
          data[threadIdx.x] = tile[blockDim.x - 1 - threadIdx.x];
      }

      int main() {
          scale<<<1, 256>>>(nullptr, 0);
      }
      """;
  private static final Query LABEL = ofType("JLabel");
  private static final Query REVERSE = ofType("Row").containing("reverse(float4*)");
  private static final Query PTX = field("PTX");

  @UiTest
  void kernelsAreListedPlottedAndFollowBuilds(Ide ide, Sandbox sandbox) throws Exception {
    Path project = sandbox.newProject("demo", SOURCE);
    ide.startOn(project, "main.cu");
    ide.menu("Window", "Kernels");
    ide.find(LABEL.containing("2 kernels in demo"));
    assertThat(ide.find(REVERSE).text()).endsWith("| 16384 | 64 | 0 | 0");

    ide.click(ofType("ChipBox"));
    ide.click(row("sm_86"));
    ide.click(REVERSE);
    ide.find(text("256 threads: 83% occupancy, 5 blocks, limited by shared memory"));
    ide.find(LABEL.containing("Best: 768 threads, full occupancy"));
    ide.photograph(sandbox.folder().resolve("kernels.png"));

    ide.focus(ofType("OccupancyPlot"));
    ide.press("HOME");
    ide.press("RIGHT");
    ide.find(text("64 threads: 21% occupancy"));
    ide.replaceText(field("Dynamic shared bytes:"), "90000");
    ide.find(text("64 threads: cannot be launched, for lack of shared memory"));

    ide.doubleClick(REVERSE);
    ide.find(editor().and(FOCUSED));
    ide.find(LABEL.containing("10:1"));
    ide.type("__global__ void added() {} ");
    assertThat(ide.awaitEnd(ide.startJob("F11"))).contains("Build finished");
    ide.menu("Window", "Kernels");
    ide.find(LABEL.containing("3 kernels in demo"));
    ide.find(REVERSE.and(SELECTED));
    ide.find(ofType("ChipBox").containing("sm_86"));
  }

  @Tag("slow")
  @UiTest
  void listingOfALoneFileIsLinkedAndFollowsSaves(Ide ide, Sandbox sandbox) throws Exception {
    Path folder = Files.createDirectory(sandbox.folder().resolve("Übung 1"));
    ide.start(Files.writeString(folder.resolve("scale.cu"), SOURCE).toString());
    ide.rightClick(editor());
    ide.menu("View PTX");
    ide.find(PTX.containing("0f40400000").andNot(EDITABLE));

    ide.clickText(editor(), "__syncthreads");
    ide.clickText(editor(), "tile[threadIdx");
    ide.clickText(PTX, "bar.sync");
    expectSourceLine(ide, 13);

    ide.clickText(editor(), "3.0f");
    ide.press("HOME");
    ide.type("n = i % 77;");
    ide.press("ENTER");
    ide.type("data[n] = 30.0f;");
    ide.press("ENTER");
    ide.press("control S");
    ide.find(PTX.containing(", 77;"));
    ide.clickText(PTX, "st.global.u32");
    expectSourceLine(ide, 7);
    ide.photograph(sandbox.folder().resolve("ptx.png"));

    ide.menu("Source", "View SASS");
    ide.until(
        "SASS, or what it needs",
        () ->
            ide.peek(field("SASS").containing("FMUL")).isPresent()
                || ide.peek(text("install the package cuda-nvdisasm")).isPresent());
    ide.photograph(sandbox.folder().resolve("sass.png"));

    ide.menu("Source", "View PTX");
    ide.clickText(editor(), "data[i]");
    ide.type("?");
    ide.press("control S");
    ide.find(text("scale.cu does not compile"));
  }

  @Tag("slow")
  @UiTest
  void nothingOfAnUntrustedProjectIsCompiled(Ide ide, Sandbox sandbox) throws Exception {
    Path project = Files.createDirectory(sandbox.folder().resolve("foreign"));
    Files.writeString(project.resolve("main.cu"), SOURCE);
    Files.writeString(project.resolve("Makefile"), "$(shell touch ran)\nall:\n\tnvcc main.cu\n");
    ide.startOn(project, "main.cu");
    Query refusal = text("Nothing of foreign is compiled until you trust it.");
    ide.menu("Source", "View PTX");
    ide.find(refusal);
    ide.menu("Window", "Kernels");
    ide.until("both refusals", () -> ide.widgets().stream().filter(refusal.test()).count() == 2);
    assertThat(project.resolve("ran")).doesNotExist();
  }

  /** The status bar follows only a caret that moves while its editor has the focus. */
  private static void expectSourceLine(Ide ide, int line) throws Exception {
    ide.find(PTX.and(FOCUSED));
    ide.menu("Window", "Editor");
    ide.find(editor().and(FOCUSED));
    ide.press("RIGHT");
    ide.find(LABEL.named(line + ":2"));
  }
}
