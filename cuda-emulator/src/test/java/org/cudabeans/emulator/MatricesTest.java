package org.cudabeans.emulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The tensor-core instructions, against what an H200 did. */
class MatricesTest {
  /** The largest difference from a GPU after one product, as a share of |A| * |B| + |C|. */
  private static final double F32_BOUND = 0x1p-21;

  private static final double F16_BOUND = 0x1p-10;

  private static final String FAULTS = "matrix_faults.cu";
  private static List<Path> faultyPrograms;

  @BeforeAll
  static void build() throws Exception {
    faultyPrograms =
        List.of(
            Workbench.common().build(Workbench.Mode.RELEASE, FAULTS),
            Workbench.common().build(Workbench.Mode.DEBUG, FAULTS));
  }

  @ParameterizedTest
  @EnumSource(names = {"RELEASE", "DEBUG"})
  void aTiledProductConforms(Workbench.Mode mode) throws Exception {
    assertThat(Workbench.run(Workbench.common().build(mode, "wmma_gemm.cu")))
        .isEqualTo(new Workbench.Outcome(0, Workbench.expected("wmma_gemm"), ""));
  }

  /** Its instructions are inline PTX, which is the same with -G. */
  @Test
  void everyInstructionGivesTheSameBitsFromCleanC(@TempDir Path folder) throws Exception {
    String source = Workbench.PROGRAMS.resolve("matrix_instructions.cu").toString();
    Path program =
        Workbench.common()
            .nvcc(folder.resolve("program"), List.of("--no-compress", "-arch=compute_89", source));
    Workbench.Outcome outcome =
        Workbench.run(Map.of("CUDABEANS_DUMP", folder.toString()), List.of(program.toString()));
    assertThat(outcome.errors()).isEmpty();
    assertThat(outcome.out()).isEqualTo(Workbench.expected("matrix_instructions"));
    try (DirectoryStream<Path> generated = Files.newDirectoryStream(folder, "*.c")) {
      String file = generated.iterator().next().toString();
      Workbench.succeed(
          List.of(
              "gcc",
              "-std=gnu11",
              "-fsyntax-only",
              "-Wall",
              "-Wextra",
              "-Werror",
              "-Wno-unused",
              "-Wno-unused-parameter",
              file));
    }
  }

  @Test
  void roundedSumsStayWithinTheBound() throws Exception {
    Path program = Workbench.common().build(Workbench.Mode.RELEASE, "matrix_rounding.cu");
    List<String> ours = Workbench.run(program).out().lines().toList();
    List<String> recorded = Workbench.expected("matrix_rounding").lines().toList();
    assertThat(ours).hasSameSizeAs(recorded);
    for (int i = 0; i < ours.size(); i++) {
      String[] typesValueScale = recorded.get(i).split(" ", -1);
      double bound = typesValueScale[0].endsWith(":f16") ? F16_BOUND : F32_BOUND;
      assertThat(Double.parseDouble(ours.get(i).split(" ", -1)[1]))
          .as("line %d", i + 1)
          .isCloseTo(
              Double.parseDouble(typesValueScale[1]),
              within(bound * Double.parseDouble(typesValueScale[2])));
    }
  }

  /** The codes are the GPU's, except that it lets part of a warp go on, with undefined results. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      misaligned-load   | 716 | not a multiple of 4
      misaligned-store  | 716 | not a multiple of 8
      misaligned-shared | 716 | not a multiple of 16
      misaligned-stride | 716 | not a multiple of 16
      misaligned-row    | 716 | thread (5,0,0) accessed 16 bytes
      host-pointer      | 700 | a kernel cannot use a host pointer
      null-pointer      | 700 | null pointer
      wild-stride       | 700 | past the end of an allocation of 4096 bytes
      wild-row          | 700 | thread (5,0,0) accessed byte 1048656 of shared memory
      global-row        | 715 | which is not in shared memory
      ended-lanes       | 715 | without its whole warp
      small-block       | 715 | without its whole warp
      half-warp         | 715 | without its whole warp
      own-addresses     | 715 | the same address and stride
      """)
  void aMistakeIsExplainedAtItsLine(String mistake, int code, String message) throws Exception {
    for (Path program : faultyPrograms) {
      Workbench.Outcome outcome = Workbench.run(program, mistake);
      assertThat(outcome.errors()).startsWith(placeOf(mistake) + ": error: ").contains(message);
      assertThat(outcome.out()).isEqualTo(code + "\n");
    }
  }

  @Test
  void aWarpSplitBetweenAProductAndABarrierIsADeadlock() throws Exception {
    Workbench.Outcome outcome = Workbench.run(faultyPrograms.get(0), "split-warp");
    assertThat(outcome.errors()).startsWith(placeOf("split-warp")).contains("can never come");
    assertThat(outcome.status()).isEqualTo(Workbench.GIVE_UP_STATUS);
  }

  @ParameterizedTest
  @ValueSource(strings = {"fine-load", "fine-store", "fine-shared", "fine-unused-row"})
  void addressesThatAGpuAcceptsWork(String name) throws Exception {
    assertThat(Workbench.run(faultyPrograms.get(0), name))
        .isEqualTo(new Workbench.Outcome(0, "0\n", ""));
  }

  private static String placeOf(String mistake) throws IOException {
    Path source = Workbench.PROGRAMS.resolve(FAULTS);
    List<String> lines = Files.readAllLines(source);
    for (int i = 0; i < lines.size(); i++) {
      if (lines.get(i).matches(".* // (.* )?" + mistake + "( .*)?")) {
        return source + ":" + (i + 1);
      }
    }
    throw new AssertionError("no line is marked " + mistake);
  }
}
