package org.cudabeans.toolchain.editor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.cudabeans.toolchain.Sandbox;
import org.cudabeans.toolchain.build.BuildOptions;
import org.cudabeans.toolchain.plan.Shell;
import org.cudabeans.toolchain.project.Configuration;
import org.cudabeans.toolchain.project.CudaProject;
import org.cudabeans.toolchain.project.ProjectSettings;
import org.cudabeans.toolchain.project.Setting;
import org.cudabeans.toolchain.project.Target;
import org.cudabeans.toolchain.template.NewProject;
import org.cudabeans.toolchain.template.Template;
import org.cudabeans.toolchain.toolkit.ListedCollection;
import org.cudabeans.toolchain.toolkit.ToolChoice;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class CompileDatabaseTest {
  private static final String REAL_PROGRAMS =
      """
      api_errors atomics cooperative_groups cub_primitives device_symbols dynamic_shared
      graph_capture half_bfloat16 indirect_calls integer_intrinsics memory_kinds pitched_copy
      ragged_grids streams_events templates_lambdas texture_filtering thrust_group_by tiled_matmul
      warp_primitives wmma_gemm
      """;
  private static final BuildOptions RELEASE = new BuildOptions(Target.GPU, Configuration.RELEASE);
  private static final String NEEDS_FLAGS =
      "#include <far.h>\nstatic_assert(sizeof(TEXT) == 5 && __cplusplus > 201703L);\n__global__ void k() { far(); }\nint main() { k<<<1, 1>>>(); }\n";

  @TempDir Path root;
  private Sandbox sandbox;
  private Path folder;

  @BeforeEach
  void logIn() {
    sandbox = new Sandbox(root);
    folder = root.resolve("my projects/Übung 1");
  }

  private Path write(String name, String text) throws IOException {
    return sandbox.write(folder.resolve(name).toString(), text);
  }

  private Server serve(CudaProject project, BuildOptions options) throws Exception {
    CompileDatabase database = new CompileDatabase(sandbox.workbench());
    database.update(project, options);
    return new Server(sandbox.machine(), database.folder(project));
  }

  @Test
  void realProgramsShowNoErrorWithAnyToolkitOfThisMachine() throws Exception {
    List<Path> programs = new ArrayList<>();
    for (String name : REAL_PROGRAMS.strip().split("\\s+")) {
      Path program = Path.of("../cuda-emulator/src/test/resources/programs", name + ".cu");
      programs.add(write(name + ".cu", Files.readString(program)));
    }
    for (ListedCollection collection : sandbox.realToolCollections()) {
      BuildOptions options =
          new BuildOptions(
              Target.GPU,
              Configuration.RELEASE,
              new ToolChoice.At(collection.nvcc()),
              List.of(),
              Optional.empty());
      try (Server server = serve(new CudaProject.InFolder(folder), options)) {
        for (Path program : programs) {
          assertThat(server.errors(program))
              .as(collection.name() + " " + program.getFileName())
              .isEmpty();
        }
      }
    }
  }

  @Test
  void plantedErrorsShowAtTheirLinesAndWhatOnlyNvccAllowsDoesNot() throws Exception {
    Path file =
        write(
            "loose.cu",
            """
        #include <omp.h>
        __managed__ int total;
        void onHost() { total = min(1u, 2u) + max(1.0f, 2.0); }
        __global__ void kernel() {
          onHost();
        #ifdef __CUDA_ARCH__
          total = threadIdx.w;
        #endif
        }
        int main() { kernel<<<1, 1>>>(3); }
        """);
    try (Server server = serve(new CudaProject.SingleFile(file, folder), RELEASE)) {
      assertThat(server.errors(file))
          .map(error -> error.split(":")[0])
          .containsExactly("5", "7", "10");
    }
  }

  @Test
  void launchesInKernelsAndAlignedSharedMemoryAreErrorsOnlyWhereNvccAgrees() throws Exception {
    Path file =
        write(
            "nested.cu",
            """
        __global__ void child(int *) {}
        template <class T> __global__ void generic(T *) {}
        __device__ void helper(int *p) { child<<<1, 1>>>(p); }
        __global__ void parent(int *p) {
          __shared__ alignas(16) float tile[4];
          static __shared__ alignas(16) float refused[4];
          child<<<1, 1>>>(p);
          generic<<<1, 1>>>(tile);
          generic<int> <<<1, 1, 0, cudaStreamTailLaunch>>>(p);
          child(p);
        }
        """);
    try (Server server = serve(new CudaProject.SingleFile(file, folder), RELEASE)) {
      assertThat(server.errors(file)).map(error -> error.split(":")[0]).containsExactly("6", "10");
      assertThat(server.diagnostics(file)).noneMatch(note -> note.startsWith("2: "));
    }
  }

  @Test
  void anEditorNeedNotWaitForTheToolsToBeProved() throws Exception {
    Path file = write("a.cu", "__global__ void k() { wrong; }\n");
    CudaProject project = new CudaProject.SingleFile(file, folder);
    CompileDatabase hasty = new CompileDatabase(sandbox.workbench().withoutProofs());
    Path database = hasty.folder(project).resolve("compile_commands.json");

    hasty.update(project, RELEASE);
    String unproved = Files.readString(database);

    try (Server server = serve(project, RELEASE)) {
      assertThat(database).hasContent(unproved);
      assertThat(server.errors(file)).singleElement().asString().contains("'wrong'");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"generated", "make", "cmake", "sources"})
  void everyKindOfProjectGivesItsFlagsAlsoToHeadersAndNewFiles(String kind) throws Exception {
    ProjectSettings settings = new ProjectSettings(folder);
    switch (kind) {
      case "make" -> {
        write("Makefile", "all:\n\t$(MAKE) -C src\n");
        write(
            "src/Makefile",
            "app: main.cu\n\tcd . && nvcc -I'../far away' -DTEXT='\"a\\, b\"' --std c++20 \\\n\t -gencode arch=compute_120,code=sm_120 $< -o $@\n");
      }
      case "cmake" ->
          write(
              "CMakeLists.txt",
              "cmake_minimum_required(VERSION 3.25)\nproject(a CUDA)\nadd_executable(a src/main.cu)\ntarget_include_directories(a PRIVATE \"far away\")\n"
                  + "target_compile_definitions(a PRIVATE TEXT=\"text\")\ntarget_compile_options(a PRIVATE -std=c++20)\n");
      default -> {
        if (kind.equals("generated")) {
          NewProject.create(folder, Template.MIXED);
        }
        settings.store(Setting.INCLUDES, Optional.empty(), "'far away'");
        settings.store(Setting.DEFINES, Optional.empty(), "'TEXT=\"a, b\"'");
        settings.store(Setting.STANDARD, Optional.of(Configuration.RELEASE), "c++20");
      }
    }
    Path main = write("src/main.cu", NEEDS_FLAGS);
    Path header =
        write(
            "far away/far.h",
            "#pragma once\n__device__ inline int far() { return sizeof(TEXT) + threadIdx.x; }\n");
    Path unlisted = write("src/new.cuh", NEEDS_FLAGS);
    Path host =
        write("src/host.cpp", "#include <cuda_runtime.h>\ndim3 grid;\nint bad = threadIdx.x;\n");
    CudaProject project = new CudaProject.InFolder(folder);
    assertThat(
            new CompileDatabase(sandbox.workbench())
                .update(project, RELEASE)
                .units()
                .get(main)
                .flags())
        .as("before trust")
        .noneMatch(flag -> flag.contains("TEXT"));

    sandbox.workbench().trust().grant(folder);
    try (Server server = serve(project, RELEASE)) {
      for (Path file : List.of(main, header, unlisted)) {
        assertThat(server.errors(file)).as(file.toString()).isEmpty();
      }
      assertThat(server.errors(host)).singleElement().asString().startsWith("3: ");
    }
  }

  @Test
  void anUntrustedProjectRunsNothing() throws Exception {
    write("Makefile", "X := $(shell touch ran)\n");
    write("a.cu", "");
    sandbox.script(
        folder.resolve("nvcc").toString(),
        "touch " + Shell.quote(folder.resolve("ran").toString()));
    write(ProjectSettings.SHARED_FILE, "nvcc=nvcc\n");

    assertThat(
            new CompileDatabase(sandbox.workbench())
                .update(new CudaProject.InFolder(folder), RELEASE)
                .fromBuild())
        .isFalse();
    assertThat(folder.resolve("ran")).doesNotExist();
  }

  @Test
  void theNewestClangdIsTakenAndAnOldOneIsExplained() throws Exception {
    sandbox.withOnly();
    assertThatThrownBy(() -> Clangd.find(sandbox.machine()))
        .hasMessageContaining("not found")
        .hasMessageContaining("apt install clangd-19");
    sandbox.script("bin/clangd", "echo 'Debian clangd version 14.0.6'");
    assertThatThrownBy(() -> Clangd.find(sandbox.machine())).hasMessageContaining("is release 14");

    sandbox.script("bin/clangd-19", "echo 'clangd version 19.1.7'");
    Path newest =
        sandbox.script("usr/lib/llvm-21/bin/clangd", "echo 'Ubuntu clangd version 21.1.0'");
    assertThat(Clangd.find(sandbox.machine())).isEqualTo(new Clangd(newest, 21));
  }
}
