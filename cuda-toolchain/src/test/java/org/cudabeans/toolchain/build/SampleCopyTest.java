package org.cudabeans.toolchain.build;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.cudabeans.toolchain.project.Target;
import org.cudabeans.toolchain.sample.Sample;
import org.cudabeans.toolchain.store.Folders;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Small samples of our own, in the two shapes of NVIDIA's cuda-samples. */
class SampleCopyTest {
  private static final String MAKEFILE =
      """
      CUDA_PATH ?= /usr/local/cuda
      SMS ?= 35 80
      CODES := $(foreach sm,$(SMS),-gencode arch=compute_$(sm),code=sm_$(sm))
      build: template
      template: template.cu
      \t$(CUDA_PATH)/bin/nvcc -I../../../Common $(CODES) -o $@ $<
      \tmkdir -p ../../../bin/release
      \tcp $@ ../../../bin/release
      """;
  private static final String LISTS =
      """
      cmake_minimum_required(VERSION 3.20)
      project(template LANGUAGES CUDA)
      set(CMAKE_CUDA_ARCHITECTURES 35 80)
      include_directories(../../../Common)
      add_executable(template template.cu)
      """;

  @ParameterizedTest
  @ValueSource(strings = {"Makefile", "CMakeLists.txt"})
  void aCopyIsRenamedBuildsWhereItLandsAndWritesNothingOutside(String buildFile, @TempDir Path root)
      throws Exception {
    Bench original = new Bench(root, "samples/Samples/0_Introduction/template");
    original.write(buildFile, buildFile.equals("Makefile") ? MAKEFILE : LISTS);
    original.write("template.cu", "#include <outer.h>\n" + Bench.program("sample"));
    original.write("../../../Common/outer.h", "#include \"deep/inner.h\"\n");
    original.write("../../../Common/deep/inner.h", "");
    original.write("../../../Common/unused.h", "");
    Bench copy = new Bench(root, "a/b/c/my lab");

    copy.sandbox.workbench().create(copy.folder, Sample.in(root.resolve("samples")).get(0));
    Folders.delete(root.resolve("samples"));

    assertThat(copy.folder.resolve("Common/unused.h")).doesNotExist();
    Planner planner = copy.planner(Target.GPU);
    assertThat(copy.run(planner)).startsWith("sample: ");
    assertThat(planner.programs()).containsExactly("my-lab");
    assertThat(Folders.list(root.resolve("a"), "*")).containsExactly(root.resolve("a/b"));
  }
}
