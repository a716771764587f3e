package org.cudabeans.toolchain.build;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.cudabeans.toolchain.advice.Advisor;
import org.cudabeans.toolchain.advice.FixableException;
import org.cudabeans.toolchain.advice.Remedy;
import org.cudabeans.toolchain.plan.ProcessTree;
import org.cudabeans.toolchain.project.Configuration;
import org.cudabeans.toolchain.project.CudaProject;
import org.cudabeans.toolchain.project.ExistingSources;
import org.cudabeans.toolchain.project.Setting;
import org.cudabeans.toolchain.project.Target;
import org.cudabeans.toolchain.toolkit.ToolChoice;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MakeBuildTest {
  private static final String TWO_STEPS =
      "app: main.o\n\tnvcc -o $@ $^\nmain.o: main.cu\n\tnvcc -c $<\nclean:\n\ttouch cleaned\n";

  private Bench bench;
  private Path realNvcc;

  @BeforeEach
  void bringSources(@TempDir Path root) throws Exception {
    bench = new Bench(root, "my projects/Übung 1");
    bench.write("main.cu", Bench.program("app"));
    realNvcc =
        bench
            .sandbox
            .workbench()
            .toolCollections()
            .resolve(ToolChoice.DEFAULT)
            .toolkit()
            .binFolder()
            .resolve("nvcc");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {TWO_STEPS, "app:\n\tnvcc main.cu -o app\n", "all:\n\tnvcc main.cu -o app\n"})
  void switchingModeNeverRunsTheOtherModesProgram(String makefile) throws Exception {
    bench.write("Makefile", makefile);
    assertThat(bench.shell("make -s && ./app")).doesNotContain("Emulated");

    assertThat(bench.run(Target.EMULATOR)).contains(Bench.EMULATED);
    assertThat(bench.shell("make -s && ./app")).startsWith("app: ").doesNotContain("Emulated");
    assertThat(bench.run(Target.EMULATOR)).contains(Bench.EMULATED);
    assertThat(bench.run(Target.GPU)).startsWith("app: ").doesNotContain("Emulated");
    assertThat(bench.folder.resolve("cleaned")).doesNotExist();
  }

  @Test
  void emuBuildsStayIncrementalAndAFailedOneLeavesNothingThatMakeTrusts() throws Exception {
    bench.write("makefile", TWO_STEPS);
    assertThat(bench.build(bench.planner(Target.EMULATOR))).contains("nvcc -c");
    assertThat(bench.build(bench.planner(Target.EMULATOR))).doesNotContain("nvcc");

    bench.write("main.cu", Bench.program("edited"));
    assertThat(bench.run(Target.EMULATOR)).startsWith("edited: ");

    bench.write("makefile", "all: app\n\tfalse\n" + TWO_STEPS);
    assertThat(bench.tryBuild(bench.planner(Target.EMULATOR, Configuration.DEBUG)).succeeded())
        .isFalse();
    assertThat(bench.shell("make app")).contains("nvcc -c", "nvcc -o");

    bench.sandbox.run(bench.planner(Target.EMULATOR).clean());
    assertThat(bench.folder.resolve("cleaned")).exists();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "app: main.cu\n\tnvcc -cudart shared -gencode arch=compute_20,code=sm_20 -gencode=arch=compute_90,code=sm_90 -Xfatbin -compress-all $< -o $@",
        "app: main.cu\n\tnvcc -arch sm_75 -c $<\n\tg++ main.o -L@ROOT@/lib64 -lcudart -lcuda -o $@",
        "app: main.cu\n\tnvcc -c $<\n\tar rc libk.a main.o\n\t/usr/bin/g++ libk.a @LIB@/libcudart_static.a -ldl -lrt -pthread -o $@",
        "NVCC := /opt/cuda-8.0/bin/nvcc -O2\napp: main.cu\n\t$(NVCC) -ccbin g++-4.9 $< -o $@",
        "CUDA = /usr/local/cuda-10.2\napp: main.cu\n\t${CUDA}/bin/nvcc -c $<\n\tg++ main.o -L$(CUDA)/lib64 -lcudart -o $@",
        "app: main.cu\n\t@NVCC@ -arch=sm_30 $< -o $@",
        "\uFEFF# Größe\r\nall:\r\n\t$(MAKE) -C sub\r\n",
        "app: main.cu\n\tnvcc -dc $<\n\tnvcc -dlink main.o -o link.o\n\tg++ main.o link.o -lcudadevrt -lcudart -o $@"
      })
  void emuReachesABuildHoweverItCallsNvccAndLinks(String makefile) throws Exception {
    Path libraries =
        bench
            .sandbox
            .workbench()
            .toolCollections()
            .resolve(ToolChoice.DEFAULT)
            .toolkit()
            .libraryFolder()
            .orElseThrow();
    bench.write(
        "GNUmakefile",
        makefile
            .replace("@NVCC@", realNvcc.toString())
            .replace("@ROOT@", realNvcc.getParent().getParent().toString())
            .replace("@LIB@", libraries.toString()));
    bench.write(
        "sub/Makefile", "NVCC = /gone/bin/nvcc\n../../out: ../main.cu\n\t$(NVCC) $< -o $@\n");

    assertThat(bench.run(Target.EMULATOR)).contains(Bench.EMULATED);
  }

  @Test
  void aStoppedEmuBuildLeavesNothingThatMakeTrusts() throws Exception {
    bench.write("Makefile", "all: app\n\techo built; sleep 600\n" + TWO_STEPS);
    Process build =
        bench
            .sandbox
            .machine()
            .processBuilder(bench.planner(Target.EMULATOR).build().get(0))
            .start();
    assertThat(build.inputReader().lines().filter("built"::equals).findFirst()).isPresent();

    ProcessTree.killBuild(build.toHandle());

    assertThat(bench.shell("make -s app && ./app")).startsWith("app: ").doesNotContain("Emulated");
  }

  @Test
  void aPathThatCannotBeRedirectedIsNamedWithItsEdit() throws Exception {
    Path makefile =
        bench.write(
            "Makefile",
            "# /old/bin/nvcc für später\r\napp: main.cu\r\n\t@/usr/local/cuda-9.0/bin/nvcc $< -o $@\r\n");

    FixableException refusal =
        catchThrowableOfType(FixableException.class, () -> bench.run(Target.EMULATOR));
    assertThat(refusal)
        .hasMessageStartingWith(makefile + ":3: error: ")
        .hasMessageContaining("does not exist here");

    ((Remedy.ReplaceText) refusal.remedy()).apply();
    assertThat(Files.readString(makefile))
        .isEqualTo("# /old/bin/nvcc für später\r\napp: main.cu\r\n\t@nvcc $< -o $@\r\n");
    assertThat(bench.run(Target.EMULATOR)).contains(Bench.EMULATED);
  }

  @Test
  void aDeadArchitectureInAGpuBuildComesWithAnOfferThatWorks() throws Exception {
    bench.write("Makefile", "app: main.cu\n\tnvcc -gencode arch=compute_30,code=sm_30 $< -o $@\n");
    Planner planner = bench.planner(Target.GPU);
    String output = bench.tryBuild(planner).output();
    Advisor advisor = planner.advisor();
    Remedy.ChangeSetting offer =
        (Remedy.ChangeSetting)
            output
                .lines()
                .flatMap(line -> advisor.read(line).stream())
                .findFirst()
                .orElseThrow()
                .remedy()
                .orElseThrow();

    bench.set(offer.setting(), offer.value());
    assertThat(bench.run(Target.GPU)).startsWith("app: ");
  }

  @Test
  void amongSeveralProgramsTheUserPicksOnce() throws Exception {
    bench.write("two.cu", Bench.program("two"));
    bench.write("extra.cu", Bench.program("extra"));
    bench.write("Makefile", "all: main two\nmain two extra: %: %.cu\n\tnvcc $< -o $@\n");

    assertThat(
            catchThrowableOfType(SeveralProgramsException.class, () -> bench.run(Target.EMULATOR))
                .names())
        .containsExactly("main", "two");
    bench.set(Setting.PROGRAM, "extra");
    assertThat(bench.run(Target.EMULATOR)).startsWith("extra: ");
  }

  @Test
  void theUsersOwnCommandsAreSteeredToo() throws Exception {
    bench.write("work/build.sh", "nvcc ../main.cu && mv a.out result\n");
    Map<Setting, String> values =
        Map.of(
            Setting.BUILD_FOLDER,
            "work",
            Setting.BUILD_COMMAND,
            "sh build.sh",
            Setting.CLEAN_COMMAND,
            "rm result",
            Setting.BUILD_RESULT,
            "work/result");
    ExistingSources.adopt(bench.folder, values);
    assertThat(bench.run(Target.EMULATOR)).contains(Bench.EMULATED);

    bench.write("work/build.sh", "true\n");
    assertThatThrownBy(() -> bench.run(Target.GPU))
        .hasMessageContaining("may be from another mode");

    bench.sandbox.run(bench.planner(Target.GPU).clean());
    assertThat(bench.folder.resolve("work/result")).doesNotExist();
  }

  @Test
  void withoutBuildFirstOnlyAProgramOfTheOtherModeIsRebuilt() throws Exception {
    bench.write("Makefile", TWO_STEPS);
    bench.set(Setting.BUILD_FIRST, "false");
    bench.run(Target.GPU);
    assertThat(bench.run(Target.EMULATOR)).contains(Bench.EMULATED);

    bench.write("main.cu", Bench.program("edited"));
    assertThat(bench.run(Target.EMULATOR)).startsWith("app: ");
  }

  @Test
  void aCacheFolderWithSpacesSurvivesUnquotedRecipes() throws Exception {
    bench.write(
        "Makefile",
        "CUDA_PATH ?= /usr/local/cuda\napp: main.cu\n\t$(CUDA_PATH)/bin/nvcc $< -o $@\n");
    bench.sandbox.with("XDG_CACHE_HOME", Path.of("target/my cache").toAbsolutePath());
    Planner planner =
        bench
            .sandbox
            .workbench()
            .planner(
                new CudaProject.InFolder(bench.folder),
                new BuildOptions(Target.GPU, Configuration.RELEASE),
                notice -> {});

    assertThat(bench.run(planner)).startsWith("app: ");
  }
}
