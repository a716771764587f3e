package org.cudabeans.emulator;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.cudabeans.emulator.isa.Vectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Single instructions give what they gave on a real GPU. */
class InstructionVectorsTest {
  @Test
  void everyRecordedForm(@TempDir Path folder) throws Exception {
    replay("threads", folder);
  }

  @Tag("slow")
  @Test
  void everyRecordedFormOnWarps(@TempDir Path folder) throws Exception {
    replay("warps", folder);
  }

  private static void replay(String executor, Path folder) throws Exception {
    Vectors recorded = Vectors.recorded();
    Path source = Files.writeString(folder.resolve("vectors.cu"), recorded.program());
    Path program =
        Workbench.common()
            .nvcc(
                folder.resolve("vectors"),
                List.of("-std=c++17", "--no-compress", "-arch=compute_89", source.toString()));
    Workbench.Outcome outcome = Workbench.runOn(executor, program);
    assertThat(outcome.errors()).isEmpty();
    assertThat(recorded.differencesFrom(outcome.out())).isEmpty();
  }
}
