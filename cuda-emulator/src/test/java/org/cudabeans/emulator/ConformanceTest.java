package org.cudabeans.emulator;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** On either executor, programs print exactly what they printed on a real GPU. */
@Execution(ExecutionMode.CONCURRENT)
class ConformanceTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "async_copies",
        "atomics",
        "barriers_and_jumps",
        "cooperative_groups",
        "graph_capture",
        "grid_waits",
        "device_symbols",
        "dynamic_shared",
        "half_bfloat16",
        "indirect_calls",
        "instructions",
        "integer_intrinsics",
        "math_library",
        "memory_kinds",
        "ragged_grids",
        "scheduling",
        "templates_lambdas",
        "tiled_matmul",
        "warp_primitives"
      })
  void inReleaseAndDebug(String name) throws Exception {
    conforms(name, Workbench.Mode.RELEASE);
    conforms(name, Workbench.Mode.DEBUG);
  }

  @ParameterizedTest
  @MethodSource("hostSideOrLarge")
  void inRelease(String name) throws Exception {
    conforms(name, Workbench.Mode.RELEASE);
  }

  @Tag("slow")
  @ParameterizedTest
  @MethodSource("hostSideOrLarge")
  void inDebug(String name) throws Exception {
    conforms(name, Workbench.Mode.DEBUG);
  }

  static List<String> hostSideOrLarge() {
    return List.of(
        "child_launches",
        "cub_primitives",
        "graph_calls",
        "memory_calls",
        "per_thread_streams",
        "pitched_copy",
        "special_registers",
        "stream_order",
        "streams_events",
        "thrust_group_by");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "async_copies",
        "atomics",
        "cooperative_groups",
        "cub_primitives",
        "dynamic_shared",
        "graph_capture",
        "indirect_calls",
        "memory_kinds",
        "pitched_copy",
        "streams_events",
        "thrust_group_by",
        "warp_primitives"
      })
  void withChecks(String name) throws Exception {
    assertThat(Workbench.runChecked(Workbench.common().buildWhole(Workbench.Mode.RELEASE, name)))
        .isEqualTo(new Workbench.Outcome(0, Workbench.expected(name), ""));
  }

  @Test
  void withFastMath() throws Exception {
    conforms("math_library", Workbench.Mode.FAST_MATH);
  }

  /** The outputs are CUDA 13's; CUDA 12 has an error code of its own for a launch's shape. */
  @ParameterizedTest
  @ValueSource(strings = {"api_errors", "runtime_calls"})
  void errorCodes(String name) throws Exception {
    Workbench.Outcome outcome =
        Workbench.run(Workbench.common().build(Workbench.Mode.RELEASE, name + ".cu"));
    boolean cuda12 = Workbench.run(Path.of("nvcc"), "--version").out().contains("release 12.");
    String out =
        cuda12 ? outcome.out().replace("InvalidConfiguration", "InvalidValue") : outcome.out();
    assertThat(out).isEqualTo(Workbench.expected(name));
    assertThat(outcome.errors()).isEmpty();
  }

  @Test
  void unitsKeepTheirOwnKernelsAndVariables() throws Exception {
    Path program =
        Workbench.common().build(Workbench.Mode.RELEASE, "units/main.cu", "units/other.cu");
    assertThat(Workbench.run(program))
        .isEqualTo(new Workbench.Outcome(0, "main.cu has 1\nother.cu has 2\n", ""));
  }

  @Test
  void anyNumberOfWorkersGivesTheSameResult() throws Exception {
    List<String> program =
        List.of(Workbench.common().build(Workbench.Mode.RELEASE, "scheduling.cu").toString());
    for (String workers : List.of("1", "7")) {
      assertThat(Workbench.run(Map.of("CUDABEANS_WORKERS", workers), program).out())
          .isEqualTo(Workbench.expected("scheduling"));
    }
  }

  static void conforms(String name, Workbench.Mode mode) throws Exception {
    Path program = Workbench.common().buildWhole(mode, name);
    for (String executor : mode.executors()) {
      assertThat(Workbench.runOn(executor, program))
          .as("%s on %s", mode, executor)
          .isEqualTo(new Workbench.Outcome(0, Workbench.expected(name), ""));
    }
  }
}
