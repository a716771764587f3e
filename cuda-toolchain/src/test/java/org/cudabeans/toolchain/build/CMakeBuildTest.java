package org.cudabeans.toolchain.build;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.nio.file.Path;
import org.cudabeans.toolchain.project.Configuration;
import org.cudabeans.toolchain.project.Setting;
import org.cudabeans.toolchain.project.Target;
import org.cudabeans.toolchain.store.Folders;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CMakeBuildTest {
  private static final String START =
      "cmake_minimum_required(VERSION 3.20)\nproject(demo LANGUAGES CXX CUDA)\n";

  private Bench bench;

  @BeforeEach
  void bringSources(@TempDir Path root) throws Exception {
    bench = new Bench(root, "my projects/Übung 1");
    bench.write("main.cu", Bench.program("app"));
  }

  @Test
  void severalTargetsSeparableCodeAndDeadArchitecturesRunOnTheEmulator() throws Exception {
    bench.write(
        "CMakeLists.txt",
        "\uFEFF"
            + START
            + """
        find_package(CUDAToolkit REQUIRED)
        set(CMAKE_CUDA_ARCHITECTURES 35 90-real)
        add_executable(first main.cu)
        set_target_properties(first PROPERTIES CUDA_SEPARABLE_COMPILATION ON)
        target_link_libraries(first CUDA::cudart)
        add_executable(broken broken.cu)
        """);
    bench.write("broken.cu", "not code");

    assertThat(
            catchThrowableOfType(SeveralProgramsException.class, () -> bench.run(Target.EMULATOR))
                .names())
        .containsExactly("broken", "first");
    assertThat(Folders.list(bench.folder, "*")).as("the source tree is untouched").hasSize(3);

    bench.set(Setting.PROGRAM, "first");
    assertThat(bench.run(Target.EMULATOR)).contains(Bench.EMULATED);
    assertThat(bench.planner(Target.EMULATOR).configure()).isEmpty();
    assertThat(bench.build(bench.planner(Target.EMULATOR))).doesNotContain("Building");
  }

  @Test
  void aProgramThatLandsInTheSourceTreeIsNeverTheOtherModes() throws Exception {
    bench.write(
        "CMakeLists.txt",
        START
            + "set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_SOURCE_DIR}/bin)\nadd_executable(app main.cu)\n");

    assertThat(bench.run(Target.EMULATOR)).contains(Bench.EMULATED);
    assertThat(bench.run(Target.GPU)).startsWith("app: ").doesNotContain("Emulated");
    assertThat(bench.run(Target.EMULATOR)).contains(Bench.EMULATED);
  }

  @Test
  void thePresetNamedAfterTheConfigurationIsUsed() throws Exception {
    bench.write("CMakeLists.txt", START + "add_executable(${NAME} main.cu)\n");
    bench.write(
        "CMakePresets.json",
        """
        {"version": 3, "configurePresets": [
          {"name": "base", "hidden": true, "binaryDir": "${sourceDir}/out"},
          {"name": "linux-release", "inherits": "base", "cacheVariables": {"NAME": "quick"}},
          {"name": "linux-debug", "inherits": "base", "cacheVariables": {"NAME": "slow"}}]}
        """);
    Planner debug = bench.planner(Target.EMULATOR, Configuration.DEBUG);

    assertThat(bench.run(debug)).contains(Bench.EMULATED);
    assertThat(debug.programs()).containsExactly("slow");
    assertThat(bench.notices).contains("Using the CMake preset linux-debug.");
    assertThat(bench.folder.resolve("out")).doesNotExist();
  }
}
