package org.cudabeans.application;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cudabeans.application.harness.Widget.State.ENABLED;
import static org.cudabeans.application.harness.Widget.State.SELECTED;
import static org.cudabeans.application.harness.Widget.button;
import static org.cudabeans.application.harness.Widget.editor;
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

/** New projects from code that the user already has. */
@Tag("slow")
class WizardsIT {
  private static final Query FINISH = button("Finish");
  private static final Path CLASSIC_SDK =
      Path.of("../cuda-toolchain/src/test/resources/classic-sdk").toAbsolutePath().normalize();

  @UiTest
  void sampleAndExistingSourcesRun(Ide ide, Sandbox sandbox) throws Exception {
    ProjectDialogs dialogs = new ProjectDialogs(ide);
    ide.start();

    dialogs.startWizard("From SDK Sample");
    ide.find(text("Choose the top folder"));
    ide.replaceText(field("SDK Folder:"), CLASSIC_SDK.toString());
    ide.find(row("template").and(SELECTED));
    ide.replaceText(field("Filter:"), "clock");
    ide.find(text("No sample matches"));
    ide.find(FINISH.andNot(ENABLED));
    ide.replaceText(field("Filter:"), "TEMP");
    ide.replaceText(field("Project Name:"), "my square");
    ide.find(FINISH.and(ENABLED));
    ide.photograph(sandbox.folder().resolve("sample.png"));
    ide.click(FINISH);
    ide.focus(editor().containing("__global__ void square"));
    ide.find(button("emu=1").and(SELECTED));
    Query output = ide.startJob("F6");
    ide.find(output.containing("result 49"));
    ide.click(output);
    ide.press("ENTER");
    ide.awaitEnd(output);

    Path sources = Files.createDirectory(sandbox.folder().resolve("old code"));
    Files.writeString(sources.resolve("Makefile"), "app: a.cu\n\tnvcc $(DEFS) a.cu -o app\n");
    Files.writeString(sources.resolve("a.cu"), "int main() { return STATUS; }\n");
    dialogs.startWizard("From Existing Sources");
    ide.replaceText(field("Source Folder:"), sources.toString());
    ide.find(field("Build Result:").containing("app"));
    ide.find(field("Clean Command:").containing("make clean"));
    ide.replaceText(field("Build Command:"), "make DEFS=-DSTATUS=7");
    ide.photograph(sandbox.folder().resolve("sources.png"));
    ide.click(FINISH);
    ide.awaitGone(FINISH);
    ide.click(row("old code"));
    Query run = ide.startJob("F6");
    ide.click(button("Trust Project"));
    assertThat(ide.awaitEnd(run)).contains("exit status 7");
  }
}
