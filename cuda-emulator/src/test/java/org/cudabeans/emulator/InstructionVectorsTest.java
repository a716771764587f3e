package org.cudabeans.emulator;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.cudabeans.emulator.isa.Vectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Single instructions give what they gave on a real GPU. */
class InstructionVectorsTest {
  @Test
  void everyRecordedForm(@TempDir Path folder) throws Exception {
    replay(Vectors.recorded(), Map.of("CUDABEANS_EXECUTOR", "threads"), folder);
  }

  @Test
  void warpFunctionsOnWarps(@TempDir Path folder) throws Exception {
    replay(Vectors.recorded().of("threads.txt"), Map.of("CUDABEANS_EXECUTOR", "warps"), folder);
  }

  @Tag("slow")
  @ParameterizedTest
  @ValueSource(strings = {"16", "32", "64"})
  void everyRecordedFormOnWarps(String vectorBytes, @TempDir Path folder) throws Exception {
    replay(
        Vectors.recorded(),
        Map.of("CUDABEANS_EXECUTOR", "warps", "CUDABEANS_VECTOR_BYTES", vectorBytes),
        folder);
  }

  private static void replay(Vectors recorded, Map<String, String> environment, Path folder)
      throws Exception {
    Path source = Files.writeString(folder.resolve("vectors.cu"), recorded.program());
    Path program =
        Workbench.common()
            .nvcc(
                folder.resolve("vectors"),
                List.of("-std=c++17", "--no-compress", "-arch=compute_89", source.toString()));
    Workbench.Outcome outcome = Workbench.run(environment, List.of(program.toString()));
    assertThat(outcome.errors()).isEmpty();
    assertThat(outcome.out()).contains("shfl");
    assertThat(recorded.differencesFrom(outcome.out())).isEmpty();
  }
}
