package org.cudabeans.toolchain.checks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.RandomText;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The logs come from compute-sanitizer 13.0 on an H200, for the emulator's faulty programs. */
class SanitizerLogTest {
  private static final Path LOGS = Path.of("src/test/resources/sanitizer");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          write_past_end | write_past_end.cu:7: error: out-of-bounds | thread (232,0,0) wrote 4 bytes of global memory, just past the end of an allocation of 4000 bytes
          use_after_free | use_after_free.cu:9: error: out-of-bounds | that is freed or lies
          null | mistakes.cu:13: error: out-of-bounds | through a null pointer [6 threads]
          dynamic-shared | mistakes.cu:30: error: out-of-bounds | 4 bytes of shared memory
          in-library | mistakes.cu:70: error: out-of-bounds | kernel inLibrary, block (8,0,0)
          host_pointer_in_kernel | host_pointer_in_kernel.cu:7: error: host-pointer | at a host address
          misaligned_float4 | misaligned_float4.cu:8: error: misaligned | read 16 bytes
          missing_free | missing_free.cu:24: error: leak | 800 bytes
          reduction_missing_barrier | reduction_missing_barrier.cu:14: error: race | kernel blockMax
          two-barriers | mistakes.cu:158: error: barrier-divergence | kernel twoBarriers
          uninitialized_global | uninitialized_global.cu:9: error: uninitialized | kernel addScores
          fetch-blank | mistakes.cu:234: error: uninitialized | the host copied 256 bytes
          """)
  void aLogGivesOneFindingAtTheGuiltyLine(String log, String start, String detail)
      throws Exception {
    assertThat(SanitizerLog.parse(read(log + ".txt")))
        .singleElement()
        .satisfies(
            finding ->
                assertThat(finding.lines().get(0))
                    .startsWith("/tmp/bugs/" + start)
                    .contains(detail));
  }

  @Test
  void aManagedVariableIsNoLeak() throws Exception {
    // The variable is listed at the first CUDA call, in line 149; line 152 is a cudaMalloc.
    assertThat(SanitizerLog.parse(read("managed.txt")))
        .extracting(finding -> finding.message().line())
        .containsExactly(152);
  }

  @Test
  void theToolsOwnFailureIsNotTakenForACleanRun() {
    assertThatThrownBy(() -> SanitizerLog.parse("========= Error: Device not supported.\n"))
        .isInstanceOf(CudaException.class)
        .hasMessageContaining("Device not supported");
  }

  @Test
  void aDamagedLogStillGivesWholeFindings() throws Exception {
    List<Path> logs;
    try (Stream<Path> files = Files.list(LOGS)) {
      logs = files.sorted().toList();
    }
    Random random = new Random(1);
    for (int round = 0; round < 2000; round++) {
      StringBuilder log = new StringBuilder(Files.readString(logs.get(round % logs.size())));
      int start = random.nextInt(log.length());
      log.replace(start, start + random.nextInt(200), RandomText.next(random));
      assertThat(SanitizerLog.parse(log.toString()))
          .allSatisfy(
              finding -> assertThat(finding.lines().get(0)).contains(finding.kind() + ": "));
    }
  }

  private static String read(String name) throws IOException {
    return Files.readString(LOGS.resolve(name));
  }
}
