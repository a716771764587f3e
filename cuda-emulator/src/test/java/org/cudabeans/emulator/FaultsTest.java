package org.cudabeans.emulator;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A program's mistakes are explained at their line, and give a GPU's error codes. */
class FaultsTest {
  private static final int SEGMENTATION_FAULT = 139;
  private static final Path SOURCE = Workbench.PROGRAMS.resolve("faults.cu");
  private static List<Path> programs;

  @BeforeAll
  static void build() throws Exception {
    programs =
        List.of(
            Workbench.common().build(Workbench.Mode.RELEASE, "faults.cu"),
            Workbench.common().build(Workbench.Mode.DEBUG, "faults.cu"));
  }

  /** The codes are an H100's, but for far-past-end, where a GPU's depends on what lies there. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      host-pointer | 700 | a kernel cannot use a host pointer
      null-pointer | 700 | kernel store, block (2,0,0), thread (5,0,0) accessed memory through a null
      far-past-end | 700 | 16776816 bytes past the end of an allocation of 400 bytes
      misaligned   | 716 | not a multiple of 4
      atomic       | 700 | null pointer
      shared       | 700 | byte 20000 of shared memory, of which the block has 0 bytes
      recursion    | 700 | overflowed its stack
      assert       | 710 | block: [0,0,0], thread: [3,0,0] Assertion `threadIdx.x < limit` failed.
      trap         | 719 | executed a trap
      breakpoint   | 719 | executed a trap
      """)
  void aFaultIsSticky(String mistake, int code, String message) throws Exception {
    for (Workbench.Outcome outcome :
        List.of(
            Workbench.runOn("threads", programs.get(0), mistake),
            Workbench.runOn("warps", programs.get(0), mistake),
            Workbench.run(programs.get(1), mistake))) {
      assertThat(outcome.errors()).startsWith(placeOf(mistake) + ": ").contains(message);
      assertThat(outcome.out())
          .isEqualTo(
              "launch 0, wait %1$d, last %1$d, again 0, allocate %1$d, reset 0, allocate 46\n",
              code);
    }
  }

  @Test
  void aDeadlockNamesBothSides() throws Exception {
    endsWithError(
        "deadlock",
        placeOf("deadlock") + ": error: kernel hang",
        "thread (16,0,0) waits at " + placeOf("other-side"));
  }

  @Test
  void anUnsupportedInstructionIsNamed() throws Exception {
    endsWithError(
        "instruction",
        placeOf("instruction") + ": error: ",
        "kernel signal: the instruction fence.proxy.alias");
  }

  @Test
  void anUnsupportedFunctionIsNamed() throws Exception {
    endsWithError("function", "cudabeans: error: ", "cudaIpcGetMemHandle");
    endsWithError("library", "cudabeans: error: ", "cuBLAS runs only on a real GPU");
  }

  @Test
  void theHostCannotReadDeviceMemory() throws Exception {
    Workbench.Outcome outcome = Workbench.run(programs.get(0), "device-pointer");
    assertThat(outcome.errors()).contains("host code touched", "cudaMemcpy");
    assertThat(outcome.status()).isEqualTo(SEGMENTATION_FAULT);
  }

  @ParameterizedTest
  @CsvSource({
    "unchecked, kernel greet did not run: a block of 2000",
    "no-wait, call cudaDeviceSynchronize()"
  })
  void silentLossGetsOneLine(String mistake, String message) throws Exception {
    Workbench.Outcome outcome = Workbench.run(programs.get(0), mistake);
    assertThat(outcome.errors()).hasLineCount(1).contains(message);
    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.status()).isZero();
  }

  private static void endsWithError(String mistake, String start, String part) throws Exception {
    for (Path program : programs) {
      Workbench.Outcome outcome = Workbench.run(program, mistake);
      assertThat(outcome.errors()).startsWith(start).contains(part);
      assertThat(outcome.status()).isEqualTo(Workbench.GIVE_UP_STATUS);
    }
  }

  private static String placeOf(String mistake) throws IOException {
    List<String> lines = Files.readAllLines(SOURCE);
    for (int i = 0; i < lines.size(); i++) {
      if (lines.get(i).matches(".+ //( [a-z-]+)* " + mistake + "( [a-z-]+)*")) {
        return SOURCE + ":" + (i + 1);
      }
    }
    throw new AssertionError("No line is marked " + mistake);
  }
}
