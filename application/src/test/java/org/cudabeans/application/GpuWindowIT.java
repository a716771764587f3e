package org.cudabeans.application;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cudabeans.application.harness.Widget.State.ENABLED;
import static org.cudabeans.application.harness.Widget.State.SELECTED;
import static org.cudabeans.application.harness.Widget.button;
import static org.cudabeans.application.harness.Widget.field;
import static org.cudabeans.application.harness.Widget.row;
import static org.cudabeans.application.harness.Widget.text;

import java.nio.file.Files;
import java.nio.file.Path;
import org.cudabeans.application.harness.Ide;
import org.cudabeans.application.harness.Sandbox;
import org.cudabeans.application.harness.UiTest;
import org.cudabeans.application.harness.Widget.Query;
import org.junit.jupiter.api.Tag;

/** The GPU Properties window and the doctor, through the real JCuda over a stand-in driver. */
@Tag("slow")
class GpuWindowIT {
  private static final Query SEARCH = field("Search:");
  private static final Query EMULATED = row("emu=1: CudaBeans Emulated GPU");
  private static final Query CHECKLIST = field("Checklist");

  @UiTest
  void survivesEveryDriverTrouble(Ide ide, Sandbox sandbox) throws Exception {
    Path project = sandbox.newProject("demo");
    Path behaviour = installDriver(sandbox);
    ide.startOn(project, "vector_add.cu");
    ide.menu("Window", "GPU Properties");
    ide.find(row("Device 0: Stand-in Ampere").and(SELECTED));
    ide.find(row("CUDA cores | 1280"));

    ide.replaceText(SEARCH, "cores");
    ide.awaitGone(row("Compute capability | 8.6"));
    ide.click(row("Device 1: <html>Future Card"));
    ide.find(row("CUDA cores | unknown"));
    ide.click(button("Copy as Text"));
    assertThat(paste(ide, "Device 0: Stand-in Ampere"))
        .containsSubsequence("CUDA cores:", "1280", "Device 1", "unknown", "emu=1")
        .doesNotContain("Warp size");

    ide.click(EMULATED);
    ide.click(button("Use This Device"));
    ide.find(text("Project demo now builds for and runs on CudaBeans Emulated GPU."));
    ide.click(row("demo"));
    ide.find(button("emu=1").and(SELECTED));
    ide.click(row("Device 0: Stand-in Ampere"));
    ide.click(button("Use This Device"));
    ide.find(button("emu=1").and(ENABLED).andNot(SELECTED));
    assertThat(project.resolve("nbproject/private/cuda.properties"))
        .content()
        .contains("device=GPU-aaaaaaaa-");

    refreshInto(ide, behaviour, "hang", "did not answer within 10 seconds");
    refreshInto(ide, behaviour, "error 803", "the old one");
    refreshInto(ide, behaviour, "crash", "the NVIDIA driver crashed");
    examine(ide);

    Files.delete(behaviour);
    ide.click(button("Refresh"));
    ide.find(row("Device 0: Stand-in Ampere"));
    ide.awaitGone(text("No GPU can be used"));

    ide.quit();
    ide.start();
    ide.find(row("Device 0: Stand-in Ampere"));
  }

  private static void refreshInto(Ide ide, Path behaviour, String trouble, String message)
      throws Exception {
    Files.writeString(behaviour, trouble);
    ide.click(button("Refresh"));
    ide.find(text(message));
    ide.find(EMULATED.and(SELECTED));
    assertThat(ide.peek(row("Device 0: Stand-in Ampere"))).isEmpty();
  }

  private static void examine(Ide ide) throws Exception {
    ide.menu("Tools", "Check CUDA Setup");
    ide.find(CHECKLIST.containing("Java"));
    ide.click(button("Stop"));
    ide.find(text("Stopped before the end."));
    assertThat(ide.find(CHECKLIST).text()).doesNotContain("Launch on the GPU");

    ide.click(button("Check Again"));
    ide.find(text("1 problem was found."));
    assertThat(ide.find(CHECKLIST).text())
        .containsSubsequence(
            "CUDA toolkit\n",
            "Launch with emu=1\n",
            "NVIDIA driver: failed",
            "reinstall the driver",
            "Launch on the GPU: skipped");
    ide.click(button("Copy for Bug Report"));
    ide.click(button("Close"));
    assertThat(paste(ide, "[ok]")).containsPattern("\\[failed] +NVIDIA driver");
  }

  /** Reads the clipboard by way of the search field. */
  private static String paste(Ide ide, String expected) throws Exception {
    ide.focus(SEARCH);
    ide.press("control A");
    ide.press("control V");
    String pasted = ide.find(SEARCH.containing(expected)).text();
    ide.press("control A");
    ide.press("DELETE");
    return pasted;
  }

  /** Returns the file that tells the driver how to behave. */
  private static Path installDriver(Sandbox sandbox) throws Exception {
    Path folder = Files.createDirectory(sandbox.folder().resolve("driver"));
    String source =
        Path.of("../cuda-toolchain/src/test/native/libcuda.c").toAbsolutePath().toString();
    Sandbox.Result built =
        sandbox.run(folder, "gcc", "-shared", "-fPIC", "-o", "libcuda.so.1", source);
    assertThat(built.status()).as(built.output()).isZero();
    Path behaviour = folder.resolve("behaviour");
    sandbox.environment().put("LD_LIBRARY_PATH", folder.toString());
    sandbox.environment().put("STAND_IN_DRIVER", behaviour.toString());
    sandbox.environment().put("CUDABEANS_DRIVER_SECONDS", "10");
    sandbox.environment().remove("CUDA_VISIBLE_DEVICES");
    return behaviour;
  }
}
