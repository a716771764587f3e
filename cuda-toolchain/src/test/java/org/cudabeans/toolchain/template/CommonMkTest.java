package org.cudabeans.toolchain.template;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Sandbox;
import org.cudabeans.toolchain.build.BuildOptions;
import org.cudabeans.toolchain.build.Planner;
import org.cudabeans.toolchain.plan.Outcome;
import org.cudabeans.toolchain.project.Configuration;
import org.cudabeans.toolchain.project.CudaProject;
import org.cudabeans.toolchain.project.Target;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The generated Makefile, as a user's terminal runs it. */
class CommonMkTest {
  @TempDir Path root;
  private Sandbox sandbox;
  private Path project;

  @BeforeEach
  void createProject() throws Exception {
    sandbox = new Sandbox(root);
    project = NewProject.create(root.resolve("my projects/Übung 1"), Template.MIXED).folder();
  }

  private String make(String... arguments) throws CudaException {
    return sandbox.output(
        project, Stream.concat(Stream.of("make"), Stream.of(arguments)).toArray(String[]::new));
  }

  private String failure(String argument) throws CudaException {
    Outcome outcome = sandbox.run(project, "make", argument);
    assertThat(outcome.succeeded()).isFalse();
    assertThat(outcome.output().lines()).hasSize(1);
    return outcome.output();
  }

  @Test
  void withoutCudaBeansItRebuildsExactlyWhatChanged() throws Exception {
    assertThat(make()).contains("Compiling saxpy.cu", "Compiling main.cpp");
    assertThat(project.resolve("bin/linux/release/Übung-1")).isExecutable();
    assertThat(make()).isEmpty();

    Files.writeString(project.resolve("cuda_check.h"), "\n", StandardOpenOption.APPEND);
    assertThat(make()).contains("Compiling saxpy.cu").doesNotContain("main.cpp");

    Path added = Files.writeString(project.resolve("it's a&b (1).CU"), "__global__ void k() {}\n");
    Files.createDirectory(project.resolve("sub folder"));
    Files.writeString(project.resolve("sub folder/plain.c"), "int new = 1;\n");
    Files.writeString(project.resolve("._resource-fork.cu"), "not code");
    assertThat(make().lines().filter(line -> line.startsWith("Compiling")))
        .containsExactlyInAnyOrder("Compiling it's a&b (1).CU", "Compiling sub folder/plain.c");
    assertThat(make()).isEmpty();

    Files.delete(added);
    assertThat(make()).isEqualTo("Linking bin/linux/release/Übung-1\n");
    assertThat(make("keep=1")).contains("Compiling saxpy.cu");
    assertThat(project.resolve("obj/release/saxpy.ptx")).exists();

    make("clean");
    assertThat(project.resolve("bin")).doesNotExist();
    assertThat(project.resolve("obj")).doesNotExist();
  }

  @Test
  void switchesBecomeFlags() throws Exception {
    assertThat(
            make(
                "-n",
                "dbg=1",
                "fastmath=1",
                "maxregisters=32",
                "NVCC_ARCH=sm_86",
                "CUDA_INCLUDE=/my include",
                "CUDA_LIB=/my lib",
                "NVCC=/my cuda/nvcc"))
        .contains(
            "'/my cuda/nvcc'",
            "-g -G",
            "--use_fast_math",
            "-maxrregcount='32'",
            "-I'/my include'",
            "-L'/my lib'",
            "arch=compute_86,code=sm_86",
            "code=compute_86",
            "bin/linux/debug/");
    assertThat(make("verbose=1", "obj/release/main.cpp.o")).contains("-x c++");
  }

  @Test
  void buildsForTheGpusThatArePresentIfNvccKnowsThem() throws Exception {
    Path smi = sandbox.script("driver/nvidia-smi", "printf '8.6\\n8.6\\n99.0\\n'");
    sandbox.with("PATH", smi.getParent() + ":" + System.getenv("PATH"));

    assertThat(make("-n")).contains("code=sm_86").doesNotContain("sm_990");
  }

  @Test
  void aMakefileSavedOnWindowsWorks() throws Exception {
    String clean = make("-n");
    for (String name : List.of("Makefile", "common.mk")) {
      Path file = project.resolve(name);
      Files.writeString(file, "\uFEFF" + Files.readString(file).replace("\n", "\r\n"));
    }
    assertThat(make("-n")).isEqualTo(clean);
  }

  @Test
  void mistakesGetOneSentence() throws Exception {
    assertThat(failure("emu=yes")).contains("emu must be 0 or 1");
    assertThat(failure("emu=1")).contains("emu=1 needs CudaBeans");
    assertThat(failure("HOST_COMPILER=g++-0")).contains("No g++-0 was found");

    Files.createFile(project.resolve("$(touch ran).cu"));
    assertThat(failure("all")).contains("Rename \"$(touch ran).cu\"");
    Files.delete(project.resolve("$(touch ran).cu"));
    project = Files.move(project, project.resolveSibling("`touch ran`"));
    assertThat(failure("all")).contains("Move the project");
    assertThat(project.resolve("ran")).doesNotExist();
  }

  @Test
  void emuRunWorksOnceCudaBeansHasBeenUsed() throws Exception {
    sandbox.workbench().announceToMake();

    assertThat(make("emu=1", "run")).endsWith("PASSED\n");
    assertThat(project.resolve("bin/linux/emurelease/Übung-1")).isExecutable();
    assertThat(project.resolve("bin/linux/release")).doesNotExist();

    BuildOptions options = new BuildOptions(Target.EMULATOR, Configuration.RELEASE);
    Planner planner =
        sandbox.workbench().planner(new CudaProject.InFolder(project), options, notice -> {});
    assertThat(sandbox.run(planner.build()).output())
        .as("the IDE's build is the same one")
        .isEmpty();
  }
}
