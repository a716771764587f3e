package org.cudabeans.application;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cudabeans.application.harness.Widget.State.SELECTED;
import static org.cudabeans.application.harness.Widget.button;
import static org.cudabeans.application.harness.Widget.editor;
import static org.cudabeans.application.harness.Widget.field;
import static org.cudabeans.application.harness.Widget.ofType;
import static org.cudabeans.application.harness.Widget.output;
import static org.cudabeans.application.harness.Widget.row;

import java.nio.file.Files;
import java.nio.file.Path;
import org.cudabeans.application.harness.Ide;
import org.cudabeans.application.harness.Sandbox;
import org.cudabeans.application.harness.UiTest;
import org.cudabeans.application.harness.Widget;
import org.cudabeans.toolchain.project.ProjectFiles;
import org.junit.jupiter.api.Tag;

/** A project with one known failure after another, each mended by its link. */
@Tag("slow")
class RemediesIT {
  private static String follow(Ide ide, String link) throws Exception {
    Widget.Query next = ide.nextOutput();
    ide.clickText(output(), link);
    return ide.awaitEnd(next);
  }

  @UiTest
  void eachLinkMendsItsFailure(Ide ide, Sandbox sandbox) throws Exception {
    Path project = Files.createDirectories(sandbox.folder().resolve("lab"));
    Path common = Files.createDirectories(sandbox.folder().resolve("samples/Common"));
    Files.writeString(common.resolve("helper_cuda.h"), "");
    Files.writeString(
        project.resolve("Makefile"),
        "app: $(wildcard *.cu *.cpp)\n\tnvcc -gencode arch=compute_30,code=sm_30 $^ -o $@\nclean:\n\trm app\n");
    Files.writeString(
        project.resolve("main.cu"),
        """
        #include <cstdio>
        #include <helper_cuda.h>
        __device__ int lane();
        __global__ void k() { printf("lane %d, %d in %ld\\n", lane(), ANSWER, __cplusplus); }
        int main() { k<<<1, 1>>>(); cudaDeviceSynchronize(); }
        """);
    Files.writeString(
        project.resolve("lane.cpp"), "__device__ int lane() { return threadIdx.x; }\n");
    ProjectDialogs dialogs = new ProjectDialogs(ide);
    ide.start();
    dialogs.open(project);

    dialogs.showProperties("lab", "Build");
    ide.replaceText(field("Defines:"), "ANSWER=42");
    dialogs.select("C++ Standard:", "c++20");
    ide.click(row("Commands"));
    ide.replaceText(field("Clean Command:"), "rm app && echo tidied");
    ide.click(button("OK"));
    ide.until(
        "the settings",
        () -> ProjectFiles.text(project.resolve("nbproject/cuda.properties")).contains("tidied"));
    ide.awaitGone(ofType("JProgressBar"));

    new ProjectDialogs(ide).contextMenu("main.cu", "Open");
    ide.focus(editor());
    ide.click(button("emu=1").and(SELECTED));
    ide.find(button("emu=1").andNot(SELECTED));
    Widget.Query first = ide.startJob("F11");
    ide.click(button("Trust Project"));
    assertThat(ide.awaitEnd(first)).contains("sm_30 is too old");

    assertThat(follow(ide, "Build for this GPU"))
        .contains("helper_cuda.h belongs to NVIDIA's samples");
    Widget.Query located = ide.nextOutput();
    ide.clickText(output(), "Choose the folder that has");
    ide.replaceText(field("Folder name:"), common.toString());
    ide.click(button("Add to Includes"));
    assertThat(ide.awaitEnd(located)).contains("lane() is not defined in this file");
    assertThat(follow(ide, "Turn on separable compilation")).contains("only .cu files");
    assertThat(follow(ide, "Rename lane.cpp to lane.cu")).contains("Build finished");

    ide.focus(editor());
    ide.click(button("emu=1"));
    ide.find(button("emu=1").and(SELECTED));
    Widget.Query again = ide.startJob("shift F11");
    ide.find(again.containing("Build finished"));
    assertThat(ide.awaitEnd(again)).contains("tidied\n");
    assertThat(ide.awaitEnd(ide.startJob("F6"))).contains("lane 0, 42 in 202002");
  }
}
