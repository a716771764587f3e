package org.cudabeans.application;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cudabeans.application.harness.Widget.State.ENABLED;
import static org.cudabeans.application.harness.Widget.State.SELECTED;
import static org.cudabeans.application.harness.Widget.button;
import static org.cudabeans.application.harness.Widget.editor;
import static org.cudabeans.application.harness.Widget.field;
import static org.cudabeans.application.harness.Widget.ofType;
import static org.cudabeans.application.harness.Widget.output;
import static org.cudabeans.application.harness.Widget.row;
import static org.cudabeans.application.harness.Widget.text;

import java.nio.file.Files;
import java.nio.file.Path;
import org.cudabeans.application.harness.Ide;
import org.cudabeans.application.harness.Sandbox;
import org.cudabeans.application.harness.UiTest;
import org.cudabeans.application.harness.Widget.Query;
import org.junit.jupiter.api.Tag;

/** New CUDA Project, F6, and the kernel's result. */
class MainJobIT {
  private static final Query NAME = field("Project Name:");
  private static final Query LOCATION = field("Project Location:");
  private static final Query EMU = button("emu=1");

  @UiTest
  void wizardThenF6PassesAndTheToggleSwitchesBuilds(Ide ide, Sandbox sandbox) throws Exception {
    ide.start();
    ide.menu("File", "New Project...");
    ide.click(row("CUDA"));
    ide.click(row("CUDA Project"));
    ide.click(button("Next >"));
    ide.find(NAME.containing("CudaProject1"));
    ide.click(button("Finish"));
    ide.find(editor().containing("__global__ void vectorAdd"));
    ide.find(EMU.and(SELECTED));
    Path binaries = sandbox.folder().resolve("CudaBeansProjects/CudaProject1/bin/linux");

    ide.focus(editor());
    assertThat(ide.awaitEnd(ide.startJob("F6")))
        .containsPattern("\nPASSED\nRun finished in [\\d.]+ s: exit status 0\n$");
    assertThat(binaries.resolve("emurelease/CudaProject1")).isExecutable();
    assertThat(binaries.resolve("release")).doesNotExist();
    ide.awaitGone(ofType("JProgressBar"));
    ide.photograph(sandbox.folder().resolve("first-run.png"));

    ide.click(EMU);
    ide.find(EMU.andNot(SELECTED));
    assertThat(ide.awaitEnd(ide.startJob("F11")))
        .contains("Building Release for the GPU", "Build finished");
    assertThat(binaries.resolve("release/CudaProject1")).isExecutable();

    assertThat(ide.awaitEnd(ide.startJob("F6")))
        .startsWith("Cannot run on a GPU: ")
        .doesNotContain("PASSED");
    Query emulated = ide.nextOutput();
    ide.clickText(output(), "Switch emu=1 on");
    assertThat(ide.awaitEnd(emulated)).contains("PASSED").doesNotContain("Compiling");
    ide.find(EMU.and(SELECTED));
  }

  @Tag("slow")
  @UiTest
  void wizardChecksAsYouTypeAndTakesSpacesAndAccents(Ide ide, Sandbox sandbox) throws Exception {
    Path location = sandbox.folder().resolve("my projects");
    Path notes = Files.createDirectories(location.resolve("<html><b>x")).resolve("notes.txt");
    Files.writeString(notes, "mine");
    sandbox.environment().put("LC_ALL", "C");
    ide.start();
    ide.click(button("New CUDA Project..."));
    ide.click(button("Next >"));
    ide.find(NAME.containing("CudaProject1"));

    ide.replaceText(LOCATION, location.toString());
    ide.replaceText(NAME, "<html><b>x");
    ide.find(text("<html><b>x already exists and is not empty."));
    ide.find(button("Finish").andNot(ENABLED));

    ide.replaceText(NAME, "Übung 1");
    ide.click(row("Mixed C++ and CUDA"));
    ide.find(text("A plain C++ main program"));
    ide.click(button("Finish"));
    ide.focus(editor().containing("int main"));

    assertThat(ide.awaitEnd(ide.startJob("F6"))).contains("Compiling saxpy.cu", "PASSED");
    assertThat(location.resolve("Übung 1/bin/linux/emurelease/Übung-1")).isExecutable();
    assertThat(notes).hasContent("mine");
  }
}
