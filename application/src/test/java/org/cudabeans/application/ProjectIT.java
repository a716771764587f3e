package org.cudabeans.application;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cudabeans.application.harness.Widget.State.ENABLED;
import static org.cudabeans.application.harness.Widget.State.FOCUSED;
import static org.cudabeans.application.harness.Widget.State.SELECTED;
import static org.cudabeans.application.harness.Widget.button;
import static org.cudabeans.application.harness.Widget.editor;
import static org.cudabeans.application.harness.Widget.field;
import static org.cudabeans.application.harness.Widget.ofType;
import static org.cudabeans.application.harness.Widget.output;
import static org.cudabeans.application.harness.Widget.row;
import static org.cudabeans.application.harness.Widget.text;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Objects;
import org.cudabeans.application.harness.Ide;
import org.cudabeans.application.harness.Sandbox;
import org.cudabeans.application.harness.UiTest;
import org.cudabeans.application.harness.Widget.Query;
import org.junit.jupiter.api.Tag;

/** Editing and building a project that already exists. */
class ProjectIT {
  private static final Query EMU = button("emu=1");

  @Tag("slow")
  @UiTest
  void choicesAreRememberedForEachProject(Ide ide, Sandbox sandbox) throws Exception {
    Path first = sandbox.newProject("first");
    Path second = sandbox.newProject("second");
    ide.start(first.toString(), second.toString());
    ide.find(row("second"));
    ide.click(row("first"));
    ide.find(EMU.and(SELECTED));
    ide.menu("Run", "Emulate the GPU (emu=1)");
    ide.find(EMU.andNot(SELECTED));
    ide.click(ofType("JComboBox").containing("RELEASE"));
    ide.click(row("Debug"));
    ide.find(ofType("JComboBox").containing("DEBUG"));
    ide.quit();

    ide.start();
    ide.click(row("second"));
    ide.find(EMU.and(SELECTED));
    ide.click(row("first"));
    ide.find(EMU.and(ENABLED).andNot(SELECTED));
    ide.find(ofType("JComboBox").containing("DEBUG"));
    assertThat(ide.awaitEnd(ide.startJob("shift F11")))
        .containsSubsequence("Clean finished", "Building Debug for the GPU", "Build finished");
    assertThat(first.resolve("bin/linux/debug/first")).isExecutable();

    Query cleaning = ide.nextOutput();
    ide.rightClick(row("first"));
    ide.menu("Clean");
    assertThat(ide.awaitEnd(cleaning)).contains("Clean finished");
    assertThat(first.resolve("bin")).doesNotExist();
  }

  @UiTest
  void editsAreSavedAndErrorsAreLinks(Ide ide, Sandbox sandbox) throws Exception {
    Path project = sandbox.newProject("errors", "int main() {\n  return 0;\n}\n");
    Files.writeString(project.resolve("Other.CU"), "// Ü\n\nint broken = missing;\n");
    ide.startOn(project, "Makefile");
    ide.press("control END");
    ide.type("extra:");
    ide.press("ENTER");
    ide.type("true");

    ide.rightClick(row("errors"));
    ide.menu("New", "CUDA Source File...");
    ide.replaceText(field("File Name:"), "2d-blur");
    ide.click(button("Finish"));
    ide.focus(editor().containing("__global__ void k2d_blurKernel("));

    assertThat(ide.awaitEnd(ide.startJob("F6")))
        .containsPattern("Build failed after [\\d.]+ s: exit status 2\n$");
    assertThat(project.resolve("Makefile")).content().contains("extra:\n\ttrue");

    ide.clickText(output(), "Other.CU(3)");
    ide.find(editor().containing("// Ü\n").and(FOCUSED));
    ide.type("//");
    ide.find(editor().containing("\n//int broken"));
    assertThat(ide.awaitEnd(ide.startJob("F6"))).contains("exit status 0");
    assertThat(project.resolve("obj/emurelease/2d-blur.cu.o")).exists();
  }

  @Tag("slow")
  @UiTest
  void foreignProjectRunsNothingUntilTrusted(Ide ide, Sandbox sandbox) throws Exception {
    Path project = Files.move(sandbox.newProject("made"), sandbox.folder().resolve("foreign"));
    Files.writeString(project.resolve("Makefile"), "$(shell touch ran)\nall:\n\t@true\n");
    ide.startOn(project, "Makefile");

    Query declined = ide.startJob("F11");
    ide.find(text("Do you trust " + project));
    ide.click(button("Cancel"));
    assertThat(ide.awaitEnd(declined)).contains("not trusted");
    assertThat(project.resolve("ran")).doesNotExist();

    ide.focus(editor());
    Query accepted = ide.startJob("F11");
    ide.click(button("Trust Project"));
    assertThat(ide.awaitEnd(accepted)).contains("Build finished");
    assertThat(project.resolve("ran")).exists();

    ide.focus(editor());
    assertThat(ide.awaitEnd(ide.startJob("F11"))).contains("Build finished");
  }

  @UiTest
  void missingNvccGivesOneSentence(Ide ide, Sandbox sandbox) throws Exception {
    Path project = sandbox.newProject("lonely");
    Path nothing = Files.createDirectory(sandbox.folder().resolve("nothing"));
    sandbox.environment().put("PATH", pathWithoutNvcc(sandbox).toString());
    for (String variable : "HOME XDG_DATA_HOME CUDA_HOME CUDA_PATH CUDABEANS_SYSROOT".split(" ")) {
      sandbox.environment().put(variable, nothing.toString());
    }
    ide.startOn(project, "vector_add.cu");

    assertThat(ide.awaitEnd(ide.startJob("F6")))
        .matches(
            "Building Release .*\nNo nvcc .*install.*\nInstall the CUDA toolkit...\nShow the tool collections\n");
  }

  private static Path pathWithoutNvcc(Sandbox sandbox) throws IOException {
    Path bin = Files.createDirectory(sandbox.folder().resolve("bin"));
    for (String folder : System.getenv("PATH").split(":")) {
      for (File program : Objects.requireNonNullElse(new File(folder).listFiles(), new File[0])) {
        Path link = bin.resolve(program.getName());
        if (!link.endsWith("nvcc") && !Files.exists(link, LinkOption.NOFOLLOW_LINKS)) {
          Files.createSymbolicLink(link, program.toPath());
        }
      }
    }
    return bin;
  }
}
