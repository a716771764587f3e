package org.cudabeans.application;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cudabeans.application.AssistedEditor.PROPOSAL;
import static org.cudabeans.application.harness.Widget.State.FOCUSED;
import static org.cudabeans.application.harness.Widget.button;
import static org.cudabeans.application.harness.Widget.editor;
import static org.cudabeans.application.harness.Widget.ofType;
import static org.cudabeans.application.harness.Widget.row;
import static org.cudabeans.application.harness.Widget.text;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.cudabeans.application.harness.Ide;
import org.cudabeans.application.harness.Sandbox;
import org.cudabeans.application.harness.UiTest;
import org.cudabeans.application.harness.Widget.Query;
import org.cudabeans.toolchain.editor.Clangd;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.store.Folders;
import org.junit.jupiter.api.Tag;

/** The editor with the real clangd. */
class AssistanceIT {
  private static final String MAIN =
      """
      #include "scale.cuh"

      __global__ void fill(float *values) {
          int i = 0;
          values[i] = scaled(2.0f, gian);
      }

      int main() {   fill<<<1,1>>>(nullptr); }
      """;
  private static final String HEADER =
      """
      #pragma once
      constexpr float gain = 3.0f;

      /// Multiplies when a < b.
      __device__ inline float scaled(float value, float factor) { return value * factor; }
      """;

  private static final String CMAKE_LISTS =
      """
      cmake_minimum_required(VERSION 3.18)
      project(cmade CXX CUDA)
      add_executable(cmade main.cpp kernel.cu)
      target_compile_definitions(cmade PRIVATE SIZE=in$<CONFIG>)
      """;

  @UiTest
  void loadsTheEditorAheadWithoutShowingOrRunningAnything(Ide ide, Sandbox sandbox)
      throws Exception {
    Path log = sandbox.folder().resolve("classes.log");
    ide.start("-J-Xlog:class+load:file=" + log);

    for (String part : List.of("SourceLexer", "NbEditorToolBar", "lsp4j.InitializeResult")) {
      ide.until(part + " to be loaded", () -> Files.readString(log).contains(part));
    }
    assertThat(ide.peek(editor())).isEmpty();
    assertThat(ide.java().children()).isEmpty();
  }

  @UiTest
  void assistsAcrossFilesAndOutlivesClangd(Ide ide, Sandbox sandbox) throws Exception {
    Path project = sandbox.newProject("Übung 2", MAIN);
    Path header = Files.writeString(project.resolve("scale.cuh"), HEADER);
    Path other =
        Files.writeString(
            project.resolve("other.cu"),
            "#include \"scale.cuh\"\n__global__ void other(float *p) { *p = scaled(*p, 1); }\n");
    AssistedEditor assisted = new AssistedEditor(ide);
    ide.startOn(project, "main.cu", "--laf", "com.formdev.flatlaf.FlatDarkLaf");

    assisted.awaitMessage(5, "undeclared identifier 'gian'");
    ide.clickText(editor(), "gian");
    assisted.applyFix();
    ide.find(editor().containing("scaled(2.0f, gain)"));

    ide.clickText(editor(), "int i");
    ide.press("END");
    ide.type(" i = threadIdx.");
    ide.find(PROPOSAL);
    ide.find(ofType("DocumentationScrollPane"));
    ide.press("ENTER");
    ide.type(";");
    ide.find(editor().containing("i = threadIdx.x;"));

    ide.press("alt shift F");
    ide.find(editor().containing("int main() {\n    fill<<<1, 1>>>(nullptr);\n}"));

    ide.clickText(editor(), "gain)");
    ide.press("control P");
    ide.find(ofType("JToolTip").containing("scaled(float value, float factor)"));
    ide.press("ESCAPE");
    ide.pointAtText(editor(), "scaled(");
    ide.find(text("Multiplies when a < b."));
    ide.photograph(sandbox.folder().resolve("hover.png"));

    ide.clickText(editor(), "scaled(");
    ide.press("control B");
    ide.find(editor().containing("#pragma once").and(FOCUSED));

    List<ProcessHandle> first = assisted.servers();
    ide.press("control R");
    Query name =
        new Query(
            "the new name", ofType("JTextField").test().and(box -> box.window().equals("scaled")));
    ide.replaceText(name, "amplified");
    ide.click(ofType("JButton").named("Refactor"));
    ide.find(editor().containing("float amplified("));
    ide.until("the rename", () -> Files.readString(project.resolve("main.cu")).contains("= ampl"));
    ide.until("the rename", () -> Files.readString(other).contains("*p = amplified("));
    ide.until("the rename", () -> Files.readString(header).contains("float amplified("));

    // other.cu changed on disk, so the server is replaced.
    ide.until("a new server", () -> assisted.servers().stream().anyMatch(s -> !first.contains(s)));
    outlivesCrashAndHang(ide, sandbox, assisted);

    ide.clickText(editor(), "amplified(");
    ide.press("alt F7");
    ide.find(ofType("Row").containing("RefactoringTreeElement"));
    ide.photograph(sandbox.folder().resolve("usages.png"));

    ide.focus(editor());
    ide.press("control S");
    List<ProcessHandle> last = assisted.servers();
    assertThat(last).hasSize(1);
    ide.rightClick(row("Übung 2"));
    ide.click(ofType("JMenuItem").containing("Close"));
    ide.until("the server to end", () -> !last.get(0).isAlive());
  }

  @Tag("slow")
  @UiTest
  void outlinesFoldsAndCompletesStandardNames(Ide ide, Sandbox sandbox) throws Exception {
    Path project =
        sandbox.newProject(
            "outline",
            """
            #include <vector>
            __global__ void fill(float *values) {
                values[0] = 1;
                values[1] = 2;
            }
            int main() {}
            """);
    ide.startOn(project, "main.cu");

    ide.until(
        "the caret to skip the folded kernel",
        () -> {
          ide.clickText(editor(), "#include");
          for (String key : List.of("control shift MINUS", "control HOME", "DOWN", "DOWN")) {
            ide.press(key);
          }
          return ide.peek(ofType("JLabel").containing("6:1")).isPresent();
        });
    ide.press("control END");
    ide.type("std::");
    ide.find(PROPOSAL);
    ide.press("ESCAPE");
    ide.type("vec");
    ide.press("control SPACE");
    ide.find(PROPOSAL);
    ide.press("ENTER");
    ide.find(editor().containing("std::vector"));
    ide.press("control S");

    ide.press("control 7");
    ide.find(row("fill"));
    int waitCursors = ide.waitCursors();
    ide.clickText(editor(), "#include");
    ide.press("END");
    ide.press("ENTER");
    ide.type("struct Cell { int weight; };");
    ide.find(row("weight"));
    assertThat(ide.waitCursors()).as("wait cursors while typing").isEqualTo(waitCursors);
    ide.press("control S");
    ide.photograph(sandbox.folder().resolve("outline.png"));
  }

  private static void outlivesCrashAndHang(Ide ide, Sandbox sandbox, AssistedEditor assisted)
      throws Exception {
    ide.focus(editor());
    assisted.servers().forEach(ProcessHandle::destroyForcibly);
    ide.press("control END");
    ide.type("int a = afterCrash;");
    assisted.awaitMessage(6, "undeclared identifier 'afterCrash'");

    List<ProcessHandle> hung = assisted.servers();
    assertThat(hung).hasSize(1);
    sandbox.run(sandbox.folder(), "sh", "-c", "kill -STOP " + hung.get(0).pid());
    ide.press("control END");
    ide.press("ENTER");
    ide.type("int b = afterHang;");
    assisted.awaitMessage(7, "undeclared identifier 'afterHang'");
    assertThat(hung.get(0).isAlive()).isFalse();
  }

  @UiTest
  void readsTheMakefileOnlyOnceTrustedAndFollowsIt(Ide ide, Sandbox sandbox) throws Exception {
    Path project = Files.createDirectories(sandbox.folder().resolve("stranger"));
    String rules = "$(shell touch ran)\nmain: main.cu\n\tnvcc -DSIZE=%s main.cu -o main\n";
    Path makefile = Files.writeString(project.resolve("Makefile"), rules.formatted("first"));
    Files.writeString(project.resolve("main.cu"), "// Top\nint size = SIZE;\nint main() {}\n");
    AssistedEditor assisted = new AssistedEditor(ide);
    ide.startOn(project, "main.cu");

    assisted.awaitMessage(2, "undeclared identifier 'SIZE'");
    assisted.awaitMessage(1, "Compiler flags are guessed");
    assertThat(project.resolve("ran")).doesNotExist();
    ide.rightClick(row("stranger"));
    ide.menu("Trust Project...");
    ide.click(button("Trust Project"));
    assisted.awaitMessage(2, "undeclared identifier 'first'");

    Files.writeString(makefile, rules.formatted("second"));
    assisted.awaitMessage(2, "undeclared identifier 'second'");

    List<ProcessHandle> servers = assisted.servers();
    assertThat(servers).hasSize(1);
    ide.quit();
    assertThat(servers.get(0).info().command()).isEmpty();
  }

  @Tag("slow")
  @UiTest
  void followsTheConfigurationOfACmakeProject(Ide ide, Sandbox sandbox) throws Exception {
    Path project = Files.createDirectories(sandbox.folder().resolve("cmade"));
    Files.writeString(project.resolve("CMakeLists.txt"), CMAKE_LISTS);
    Files.writeString(project.resolve("kernel.cu"), "// Top\nint size = SIZE;\n");
    Files.writeString(project.resolve("main.cpp"), "// Top\n\nint main() { return SIZE; }\n");
    AssistedEditor assisted = new AssistedEditor(ide);
    ide.startOn(project, "kernel.cu");

    assisted.awaitMessage(1, "Compiler flags are guessed");
    ide.rightClick(row("cmade"));
    ide.menu("Trust Project...");
    ide.click(button("Trust Project"));
    assisted.awaitMessage(2, "undeclared identifier 'inRelease'");

    ide.click(ofType("JComboBox").containing("RELEASE"));
    ide.click(row("Debug"));
    assisted.awaitMessage(2, "undeclared identifier 'inDebug'");
    ProjectTree.open(ide, "cmade", "main.cpp");
    assisted.awaitMessage(3, "undeclared identifier 'inDebug'");
  }

  @Tag("slow")
  @UiTest
  void saysWhatToInstallAndThenAssistsALooseFile(Ide ide, Sandbox sandbox) throws Exception {
    Path clangd = Clangd.find(Machine.current()).program();
    Path bin = hideClangd(sandbox);
    Path file = Files.createDirectory(sandbox.folder().resolve("loose")).resolve("lone.cu");
    Files.writeString(file, "// Top\n__global__ void run() { nothing(threadIdx.x); }\n");
    AssistedEditor assisted = new AssistedEditor(ide);
    ide.start(file.toString());
    ide.focus(editor());

    assisted.awaitMessage(1, "sudo apt install clangd-19");
    Files.createSymbolicLink(bin.resolve("clangd"), clangd);
    ide.clickText(editor(), "Top");
    ide.press("alt ENTER");
    ide.click(ofType("Row").containing("Try again"));
    assisted.awaitMessage(2, "undeclared identifier 'nothing'");

    ide.press("control W");
    ide.until("the server to end", () -> assisted.servers().isEmpty());
  }

  /** Returns the one folder of the new PATH, which has every other program. */
  private static Path hideClangd(Sandbox sandbox) throws IOException {
    Path bin = Files.createDirectory(sandbox.folder().resolve("bin"));
    for (Path folder : Machine.current().paths("PATH")) {
      for (Path program : Folders.list(folder, "*")) {
        Path link = bin.resolve(program.getFileName());
        if (!program.getFileName().toString().startsWith("clangd") && !Files.isSymbolicLink(link)) {
          Files.createSymbolicLink(link, program);
        }
      }
    }
    sandbox.environment().put("PATH", bin.toString());
    sandbox.environment().keySet().removeIf(name -> name.matches("(CONDA|MAMBA)_.*"));
    for (String variable : List.of("HOME", "CUDABEANS_SYSROOT")) {
      sandbox.environment().put(variable, sandbox.folder().toString());
    }
    return bin;
  }
}
