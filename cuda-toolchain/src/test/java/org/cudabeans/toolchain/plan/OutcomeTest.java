package org.cudabeans.toolchain.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.cudabeans.toolchain.host.Machine;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutcomeTest {
  @Test
  void aProcessPastItsLimitIsKilledWithItsChildren(@TempDir Path root) throws Exception {
    List<String> command = List.of("sh", "-c", "trap '' TERM; sleep 600 & echo $! >child; wait");
    Outcome outcome =
        Outcome.of(new Plan(command, root, Map.of()), Machine.current(), Duration.ofSeconds(2));

    assertThat(outcome.timedOut()).isTrue();
    Optional<ProcessHandle> child =
        ProcessHandle.of(Long.parseLong(Files.readString(root.resolve("child")).strip()));

    for (int tries = 0; tries < 500 && isRunning(child); tries++) {
      Thread.sleep(10);
    }
    assertThat(isRunning(child)).isFalse();
  }

  // A killed process has no command, even before anything has reaped it.
  private static boolean isRunning(Optional<ProcessHandle> process) {
    return process.flatMap(handle -> handle.info().command()).isPresent();
  }
}
