package org.cudabeans.toolchain.build;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.cudabeans.toolchain.device.Device;
import org.cudabeans.toolchain.device.GpuReport;
import org.cudabeans.toolchain.toolkit.Release;
import org.cudabeans.toolchain.toolkit.Toolkit;
import org.junit.jupiter.api.Test;

class GpuFitTest {
  private static GpuFit fit(int driver, int... architectures) {
    Path nvcc = Path.of("/cuda/bin/nvcc");
    Toolkit toolkit =
        new Toolkit(
            nvcc,
            new Release(13, 0),
            nvcc.getParent(),
            List.of(),
            new TreeMap<>(),
            List.of(75, 80, 86, 90, 120));
    List<Device> devices =
        IntStream.of(architectures)
            .mapToObj(
                number ->
                    new Device(
                        0,
                        "Card",
                        1,
                        Map.of(
                            "COMPUTE_CAPABILITY_MAJOR",
                            number / 10,
                            "COMPUTE_CAPABILITY_MINOR",
                            number % 10)))
            .toList();
    return new GpuFit(toolkit, new GpuReport.Found(Release.ofApiVersion(driver), devices));
  }

  @Test
  void buildsMachineCodeForEachKindOfGpuAndPtxForANewerOne() {
    assertThat(fit(13000, 90, 86, 90).architectures()).containsExactly("sm_86", "sm_90");
    assertThat(fit(13000, 89).architectures()).containsExactly("sm_86");
    assertThat(fit(14000, 130).architectures()).containsExactly("compute_120");
    assertThat(fit(13000, 90).obstacle()).isEmpty();
  }

  @Test
  void saysWhichSideIsTooOld() {
    assertThat(fit(12040, 90).obstacle().orElseThrow())
        .contains("driver supports CUDA up to 12.4", "release 13.0");
    assertThat(fit(13000, 61).obstacle().orElseThrow())
        .contains("no longer builds for the Card (sm_61)");
  }
}
