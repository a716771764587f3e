package org.cudabeans.toolchain.device;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.cudabeans.toolchain.toolkit.Release;
import org.cudabeans.toolchain.toolkit.Toolkit;
import org.junit.jupiter.api.Test;

class GpuFitTest {
  private static final Toolkit TOOLKIT =
      new Toolkit(
          Path.of("/cuda/bin/nvcc"),
          new Release(13, 0),
          Path.of("/cuda/bin"),
          List.of(),
          new TreeMap<>(),
          List.of(75, 80, 86, 90, 120));

  private static GpuReport gpus(int driver, int... architectures) {
    List<Device> devices =
        IntStream.of(architectures)
            .mapToObj(
                number ->
                    new Device(
                        0,
                        "Card",
                        "GPU-1",
                        1,
                        OptionalLong.empty(),
                        Map.of(
                            "COMPUTE_CAPABILITY_MAJOR",
                            number / 10,
                            "COMPUTE_CAPABILITY_MINOR",
                            number % 10)))
            .toList();
    return new GpuReport.Found(Release.ofApiVersion(driver), "", Optional.empty(), devices);
  }

  @Test
  void buildsMachineCodeForEachKindOfGpuAndPtxForANewerOne() {
    assertThat(GpuFit.architectures(gpus(13000, 90, 86, 90), TOOLKIT))
        .containsExactly("sm_86", "sm_90");
    assertThat(GpuFit.architectures(gpus(13000, 89), TOOLKIT)).containsExactly("sm_86");
    assertThat(GpuFit.architectures(gpus(14000, 130), TOOLKIT)).containsExactly("compute_120");
    assertThat(GpuFit.suits(gpus(13000, 90), TOOLKIT)).isTrue();
  }

  @Test
  void saysWhichSideIsTooOld() {
    assertThat(GpuFit.obstacle(gpus(12040, 90), Optional.of(TOOLKIT)).orElseThrow().cause())
        .contains("driver supports CUDA up to 12.4", "release 13.0");
    assertThat(GpuFit.obstacle(gpus(13000, 61), Optional.of(TOOLKIT)).orElseThrow().cause())
        .contains("no longer builds for the Card (sm_61)");
  }
}
