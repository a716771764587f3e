package org.cudabeans.emulator;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Arrays, textures and surfaces give a GPU's results, and mistakes with them are explained. */
class TexturesTest {
  private static Path mistakes;

  @BeforeAll
  static void build() throws Exception {
    mistakes = Workbench.common().build(Workbench.Mode.RELEASE, "texture_faults.cu");
  }

  @ParameterizedTest
  @CsvSource({
    "texture_calls, RELEASE",
    "texture_filtering, RELEASE",
    "texture_filtering, DEBUG",
    "texture_instructions, RELEASE",
    "texture_instructions, DEBUG",
    "surface_instructions, RELEASE",
    "surface_instructions, DEBUG"
  })
  void printsWhatAGpuPrinted(String name, Workbench.Mode mode) throws Exception {
    ConformanceTest.conforms(name, mode);
  }

  /** The first two codes are a GPU's. With a bad handle it may read zeros or fail. */
  @ParameterizedTest
  @CsvSource({
    "outside, 700, outside a surface",
    "misaligned, 716, not a multiple of 4",
    "destroyed, 700, as a texture or surface object",
    "replaced, 700, as a texture or surface object",
    "freed, 700, its array is freed",
    "reset, 700, as a texture or surface object",
    "null, 700, used 0 as a texture",
    "wild, 700, used 0x123456789abcdef as a texture",
    "pointer, 700, never created",
    "surface, 700, never created as one of that kind",
    "texture, 700, never created as one of that kind"
  })
  void aMistakeIsAFault(String mistake, int code, String message) throws Exception {
    Workbench.Outcome outcome = Workbench.run(mistakes, mistake);
    assertThat(outcome.errors()).hasLineCount(1).contains("texture_faults.cu:", message);
    assertThat(outcome.out()).isEqualTo(code + "\n");
  }

  @ParameterizedTest
  @CsvSource({
    "compressed, block-compressed",
    "sparse, cudaArraySparse",
    "anisotropy, anisotropic filtering",
    "depth, the instruction tex.1d"
  })
  void whatIsMissingIsNamed(String feature, String message) throws Exception {
    Workbench.Outcome outcome = Workbench.run(mistakes, feature);
    assertThat(outcome.errors()).hasLineCount(1).contains(message);
    assertThat(outcome.status()).isEqualTo(Workbench.GIVE_UP_STATUS);
  }
}
