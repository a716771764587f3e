package org.cudabeans.emulator;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The warp executor gives the thread executor's results, and takes only what is safe. */
@Execution(ExecutionMode.CONCURRENT)
class WarpExecutorTest {
  private static final int KERNELS = 10;

  @ParameterizedTest
  @CsvSource({"1, 64", "2, 32", "3, 16"})
  void randomKernelsAgree(long seed, String vectorBytes, @TempDir Path folder) throws Exception {
    Files.copy(
        Workbench.PROGRAMS.resolve("random_kernels.cuh"), folder.resolve("random_kernels.cuh"));
    Path source = folder.resolve("random" + seed + ".cu");
    Files.writeString(source, new RandomKernels(seed).program(KERNELS));
    Path program = Workbench.common().build(Workbench.Mode.RELEASE, source.toString());

    Workbench.Outcome warps = run(program, "warps", Map.of("CUDABEANS_VECTOR_BYTES", vectorBytes));
    assertThat(warps.out())
        .hasLineCount(KERNELS)
        .doesNotContain("Error")
        .isEqualTo(run(program, "threads", Map.of()).out());
    assertThat(warps.errors().lines())
        .allMatch(line -> line.contains(": note: "))
        .filteredOn(line -> line.endsWith("runs on warps"))
        .hasSizeGreaterThan(KERNELS / 2);
  }

  @Tag("slow")
  @ParameterizedTest
  @CsvSource({"4, 64", "5, 32", "6, 16", "7, 64", "8, 32", "9, 64", "10, 32", "11, 64", "12, 32"})
  void moreRandomKernelsAgree(long seed, String vectorBytes, @TempDir Path folder)
      throws Exception {
    randomKernelsAgree(seed, vectorBytes, folder);
  }

  @Test
  void membersOfStructsArePickedAtEveryWidth() throws Exception {
    Path program = Workbench.common().build(Workbench.Mode.RELEASE, "strides.cu");
    for (String vectorBytes : List.of("16", "32", "64")) {
      Workbench.Outcome outcome =
          run(program, "warps", Map.of("CUDABEANS_VECTOR_BYTES", vectorBytes));
      assertThat(outcome.out()).isEqualTo("0 wrong, cudaSuccess\n".repeat(5));
      assertThat(outcome.errors().lines())
          .hasSize(5)
          .allMatch(line -> line.endsWith("runs on warps"));
    }
  }

  @Test
  void whatCouldHangOrDifferStaysOnThreads() throws Exception {
    Path program = Workbench.common().build(Workbench.Mode.RELEASE, "executor_choices.cu");
    Workbench.Outcome outcome = run(program, "warps", Map.of());
    assertThat(outcome.out()).isEqualTo(run(program, "threads", Map.of()).out());
    List<String> marks =
        Files.readAllLines(Workbench.PROGRAMS.resolve("executor_choices.cu")).stream()
            .filter(line -> line.startsWith("__global__"))
            .toList();
    assertThat(outcome.errors().lines())
        .zipSatisfy(
            marks,
            (note, mark) ->
                assertThat(note).contains("runs on " + mark.substring(mark.indexOf("// ") + 3)));
  }

  @Test
  void aLongLaunchMovesToWarpsAndTheNextRunStartsThere(@TempDir Path folder) throws Exception {
    // A kernel that no earlier run has left in the cache.
    Path source = folder.resolve("upgrade.cu");
    Files.writeString(
        source,
        "#define FRESH "
            + System.nanoTime()
            + "ull\n"
            + Files.readString(Workbench.PROGRAMS.resolve("upgrade.cu")));
    List<String> command =
        List.of(Workbench.common().build(Workbench.Mode.RELEASE, source.toString()).toString());
    Map<String, String> explained = Map.of("CUDABEANS_EXPLAIN", "1");

    Workbench.Outcome first = Workbench.run(explained, command);
    assertThat(first.errors()).containsSubsequence("runs on threads, until", "runs on warps");
    assertThat(first.out()).isEqualTo("changed within a launch: 1\n");
    assertThat(Workbench.run(explained, command).errors())
        .hasLineCount(1)
        .contains("runs on warps");
  }

  private static Workbench.Outcome run(Path program, String executor, Map<String, String> more)
      throws Exception {
    Map<String, String> environment = new HashMap<>(more);
    environment.put("CUDABEANS_EXECUTOR", executor);
    environment.put("CUDABEANS_EXPLAIN", "1");
    return Workbench.run(environment, List.of(program.toString()));
  }
}
