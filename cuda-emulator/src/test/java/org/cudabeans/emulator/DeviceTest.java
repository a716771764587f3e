package org.cudabeans.emulator;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What a program learns of the device. It prints each of its own checks that fails. */
class DeviceTest {
  private static Path program;

  @BeforeAll
  static void build() throws Exception {
    program = Workbench.common().build(Workbench.Mode.RELEASE, "device_queries.cu");
  }

  @Test
  void theRuntimeTheDriverAndTheClocksAgree() throws Exception {
    assertThat(Workbench.run(program))
        .isEqualTo(new Workbench.Outcome(0, EmulatedDevice.NAME + ", 8.0\n", ""));
  }

  @Test
  void otherDriverFunctionsAreRefusedByName() throws Exception {
    Workbench.Outcome outcome = Workbench.run(program, "more");
    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.errors()).hasLineCount(1).contains("cuCtxSynchronize");
    assertThat(outcome.status()).isEqualTo(Workbench.GIVE_UP_STATUS);
  }
}
