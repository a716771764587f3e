package org.cudabeans.toolchain.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MachineTest {
  @Test
  void prependingLeavesNoEmptyOrRepeatedEntry() {
    Machine machine = new Machine(Platform.LINUX, Map.of("PATH", ":/bin::/cuda/bin:"));

    assertThat(machine.prepended("PATH", List.of(Path.of("/cuda/bin"))))
        .isEqualTo("/cuda/bin:/bin");
    assertThat(machine.prepended("LD_LIBRARY_PATH", List.of(Path.of("/lib")))).isEqualTo("/lib");
  }

  @Test
  void relativeFoldersAreNeitherSearchedNorUsedAsCache() {
    Machine machine =
        new Machine(
            Platform.LINUX, Map.of("PATH", ".:bin:/usr/bin", "XDG_CACHE_HOME", "c", "HOME", "/h"));

    assertThat(machine.paths("PATH")).containsExactly(Path.of("/usr/bin"));
    assertThat(machine.cacheFolder()).isEqualTo(Path.of("/h/.cache/cudabeans"));
  }
}
