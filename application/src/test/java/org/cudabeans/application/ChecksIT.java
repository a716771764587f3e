package org.cudabeans.application;

import static org.cudabeans.application.harness.Widget.editor;
import static org.cudabeans.application.harness.Widget.ofType;

import org.cudabeans.application.harness.Ide;
import org.cudabeans.application.harness.Sandbox;
import org.cudabeans.application.harness.UiTest;
import org.cudabeans.application.harness.Widget;

class ChecksIT {
  private static final String RACY =
      """
      #include <cstdio>

      __global__ void reverse(int *data) {
          __shared__ int tile[64];
          tile[threadIdx.x] = data[threadIdx.x];
          data[threadIdx.x] = tile[63 - threadIdx.x];
      }

      int main() {
          int *data;
          cudaMalloc(&data, 63 * sizeof *data);
          cudaMemset(data, 0, 63 * sizeof *data);
          reverse<<<1, 64>>>(data);
          printf("%s\\n", cudaGetErrorName(cudaDeviceSynchronize()));
      }
      """;

  @UiTest
  void aClickOnAFindingLeadsToItsLine(Ide ide, Sandbox sandbox) throws Exception {
    ide.startOn(sandbox.newProject("demo", RACY), "main.cu");
    ide.menu("Run", "Run with Checks");
    ide.clickUntil(
        ofType("Row").containing("main.cu:11  leak: the program never frees the 252 bytes"),
        ofType("JLabel").containing("11:1"));
    ide.click(ofType("Row").containing("main.cu:6  uninitialized: kernel reverse"));
    ide.find(ofType("JLabel").containing("6:1"));
    ide.find(ofType("Row").containing("race: kernel reverse"));
    ide.photograph(sandbox.folder().resolve("findings.png"));

    ide.focus(editor());
    ide.press("control A");
    ide.type("int main() { return 0;");
    ide.press("alt shift F6");
    ide.find(Widget.text("The checks found no problem."));
  }
}
