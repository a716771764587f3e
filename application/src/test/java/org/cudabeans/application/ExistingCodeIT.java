package org.cudabeans.application;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cudabeans.application.harness.Widget.State.ENABLED;
import static org.cudabeans.application.harness.Widget.State.FOCUSED;
import static org.cudabeans.application.harness.Widget.State.SELECTED;
import static org.cudabeans.application.harness.Widget.button;
import static org.cudabeans.application.harness.Widget.editor;
import static org.cudabeans.application.harness.Widget.field;
import static org.cudabeans.application.harness.Widget.row;
import static org.cudabeans.application.harness.Widget.text;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.cudabeans.application.harness.Ide;
import org.cudabeans.application.harness.Sandbox;
import org.cudabeans.application.harness.UiTest;
import org.cudabeans.application.harness.Widget.Query;

/** Building and running code that CudaBeans did not create. */
class ExistingCodeIT {
  @UiTest
  void makefileProjectRunsOnlyOnceTrusted(Ide ide, Sandbox sandbox) throws Exception {
    Path project = sandbox.folder().resolve("my tools");
    write(
        project.resolve("Makefile"),
        """
        WITNESS := $(shell touch make-ran)
        all: first second
        first: first.cu
        \t$(MAKE) -C lib
        \tnvcc -o $@ $<
        second: second.cu
        \t/opt/gone/cuda/bin/nvcc -o $@ $<
        """);
    write(project.resolve("first.cu"), greeting("first"));
    write(project.resolve("second.cu"), greeting("second"));
    write(project.resolve("lib/Makefile"), "part.o: part.cu\n\tnvcc -c part.cu\n");
    write(project.resolve("lib/part.cu"), "// A part\nint a = one;\n\nint b = two;\n");
    List<Path> before = files(project);

    ide.startOn(project, "first.cu");
    Query output = ide.startJob("F6");
    ide.find(text("build files"));
    ide.click(button("Cancel"));
    assertThat(ide.awaitEnd(output)).contains("not trusted");
    assertThat(files(project)).isEqualTo(before);

    output = ide.startJob("F6");
    ide.click(button("Trust Project"));
    assertThat(ide.awaitEnd(output)).contains("Makefile:7: /opt/gone/cuda/bin/nvcc -o $@ $<");

    // Next Error passes over the remedy without applying it.
    ide.focus(editor());
    ide.press("control PERIOD");
    ide.find(editor().containing("WITNESS").and(FOCUSED));
    ide.press("control PERIOD");
    Query failing = ide.nextOutput();
    ide.focus(editor());
    assertThat(project.resolve("Makefile")).content().contains("/opt/gone");
    ide.clickText(output, "Replace /opt/gone");
    assertThat(ide.awaitEnd(failing)).contains("Build failed");
    assertThat(project.resolve("Makefile")).content().doesNotContain("/opt/gone");

    ide.clickText(failing, "part.cu(2): error");
    ide.find(editor().containing("A part").and(FOCUSED));
    ide.type("// ");
    ide.press("control PERIOD");
    ide.find(text("4:1"));
    ide.type("// ");
    ide.find(editor().containing("\n// int a = one;\n\n// int b = two;\n"));

    output = ide.startJob("F6");
    ide.click(row("second"));
    ide.press("ENTER");
    assertThat(ide.awaitEnd(output)).contains("second from thread 0", "exit status 0");
    assertThat(ide.awaitEnd(ide.startJob("F6"))).contains("second from thread 0");

    ide.focus(editor());
    ide.press("control W");
    ide.find(editor().containing("WITNESS").and(FOCUSED));
    ide.press("control W");
    ide.find(editor().containing("first from").and(FOCUSED));
    assertThat(ide.awaitEnd(ide.startJob("shift F6"))).contains("first from thread 0");
  }

  @UiTest
  void cmakeProjectWithManyPrograms(Ide ide, Sandbox sandbox) throws Exception {
    Path project = sandbox.folder().resolve("suite");
    write(
        project.resolve("CMakeLists.txt"),
        """
        cmake_minimum_required(VERSION 3.18)
        file(TOUCH ${CMAKE_SOURCE_DIR}/cmake-ran)
        project(suite LANGUAGES CUDA)
        foreach(number RANGE 11)
          add_executable(step${number} step.cu)
          target_compile_definitions(step${number} PRIVATE STEP=${number})
        endforeach()
        """);
    write(project.resolve("step.cu"), greeting("step").replace("threadIdx.x", "STEP"));
    List<Path> before = files(project);

    ide.startOn(project, "step.cu");
    Query output = ide.startJob("F6");
    ide.find(button("Trust Project"));
    assertThat(files(project)).isEqualTo(before);
    ide.click(button("Trust Project"));
    ide.replaceText(field("Filter:"), "P7");
    ide.awaitGone(row("step0"));
    ide.press("ENTER");
    assertThat(ide.awaitEnd(output))
        .startsWith("Building Release for the emulator (emu=1)\n")
        .contains("step from thread 7", "exit status 0")
        .doesNotContain("step8");
    assertThat(project.resolve("nbproject/private/cuda.properties"))
        .content()
        .contains("target=step7");
  }

  @UiTest
  void loneFileRunsWithNoProjectOpen(Ide ide, Sandbox sandbox) throws Exception {
    Path folder = sandbox.folder().resolve("exercises");
    write(folder.resolve("hello.cu"), greeting("hello"));
    write(folder.resolve("unfinished.cu"), "this is no program");
    List<Path> before = files(folder);

    ide.start(folder.resolve("hello.cu").toString());
    ide.focus(editor());
    ide.find(button("emu=1").and(ENABLED).and(SELECTED));
    assertThat(ide.awaitEnd(ide.startJob("F6"))).contains("hello from thread 0");

    ide.click(button("emu=1"));
    ide.focus(editor());
    Query refused = ide.startJob("shift F6");
    assertThat(ide.awaitEnd(refused)).contains("Cannot run on a GPU");
    Query output = ide.nextOutput();
    ide.clickText(refused, "Switch emu=1 on");
    assertThat(ide.awaitEnd(output)).contains("hello from thread 0");

    ide.replaceText(editor(), "__device__ int noMainHere;");
    assertThat(ide.awaitEnd(ide.startJob("F9"))).contains("Build finished");
    ide.rightClick(editor());
    ide.find(button("Run File").and(ENABLED));
    ide.press("ESCAPE");
    assertThat(files(folder)).isEqualTo(before);
  }

  private static String greeting(String name) {
    return """
        #include <cstdio>
        __global__ void greet() { printf("NAME from thread %d\\n", threadIdx.x); }
        int main() {
          greet<<<1, 1>>>();
          return cudaDeviceSynchronize();
        }
        """
        .replace("NAME", name);
  }

  private static void write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }

  private static List<Path> files(Path folder) throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.sorted().toList();
    }
  }
}
