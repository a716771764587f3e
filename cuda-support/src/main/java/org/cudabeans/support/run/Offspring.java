package org.cudabeans.support.run;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.cudabeans.toolchain.plan.Plan;

/** Finds a job's processes that have left its tree, by a variable that they all inherit. */
final class Offspring {
  private static final String VARIABLE = "CUDABEANS_JOB";
  private static final int MAX_SWEEPS = 5;

  private final String mark = UUID.randomUUID().toString();

  Plan marked(Plan plan) {
    return plan.with(Map.of(VARIABLE, mark));
  }

  /** Looks again after each sweep, since one may have forked meanwhile. */
  void kill() {
    for (int sweep = 0; sweep < MAX_SWEEPS; sweep++) {
      List<ProcessHandle> found = ProcessHandle.allProcesses().filter(this::isMarked).toList();
      if (found.isEmpty()) {
        return;
      }
      found.forEach(ProcessHandle::destroyForcibly);
    }
  }

  private boolean isMarked(ProcessHandle process) {
    try {
      Path environment = Path.of("/proc", String.valueOf(process.pid()), "environ");
      return Files.readString(environment, ISO_8859_1).contains(VARIABLE + "=" + mark);
    } catch (IOException goneOrAnothers) {
      return false;
    }
  }
}
