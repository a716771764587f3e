package org.cudabeans.toolchain.debug;

import static org.cudabeans.toolchain.debug.Debuggee.line;

import java.nio.file.Path;
import org.cudabeans.toolchain.Sandbox;
import org.cudabeans.toolchain.project.Target;
import org.cudabeans.toolchain.store.Folders;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Times sessions under emu=1, and runs with checks. */
class DebugBenchmark {
  @Test
  void sessions(@TempDir Path folder) throws Exception {
    Sandbox sandbox = new Sandbox(folder);
    Debuggee.build(sandbox, Debuggee.SOURCE, Target.EMULATOR, false);
    Folders.delete(sandbox.machine().cacheFolder().resolve("emulator/kernels"));
    long start = System.nanoTime();
    try (Debuggee program = Debuggee.emulated(sandbox, false)) {
      program.start(program.at("store", "blockIdx.x == 2 && threadIdx.x == 5"));
      program.awaitHaltAt(line("store"));
      start = report("From a finished build to the first stop, with no kernel cached", start);
      for (int line = line("store") + 1; line <= line("result"); line++) {
        program.step(DebugSession.Step.OVER, line);
        start = report("A step", start);
      }
    }
    start = System.nanoTime();
    try (Debuggee program = Debuggee.emulated(sandbox, false, "million")) {
      program.start(program.at("result", "blockIdx.x == 32767 && threadIdx.x == 31"));
      program.awaitHaltAt(line("result"));
      report("To the last of a million threads", start);
    }
  }

  private static long report(String what, long start) {
    System.out.printf("%s: %.3f s%n", what, (System.nanoTime() - start) / 1e9);
    return System.nanoTime();
  }
}
