package org.cudabeans.application;

import static org.cudabeans.application.F6Benchmark.median;
import static org.cudabeans.application.F6Benchmark.print;
import static org.cudabeans.application.harness.Widget.ofType;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.cudabeans.application.harness.Ide;
import org.cudabeans.application.harness.LoopbackHost;
import org.cudabeans.application.harness.Sandbox;
import org.cudabeans.application.harness.UiTest;

/** Times F6 with nothing changed, on this computer and on a host on loopback, in turn. */
class HostBenchmark {
  private static final int ROUNDS = 11;

  @UiTest
  void measure(Ide ide, Sandbox sandbox) throws Exception {
    LoopbackHost.serve(sandbox);
    Path project =
        sandbox.newProject("bench", "#include <cstdio>\nint main() { puts(\"PASSED\"); }\n");
    HostIT.cudabeans(sandbox, "hosts", "box");
    ide.startOn(project, "main.cu");
    Map<String, List<Double>> times = new TreeMap<>();
    for (int round = 0; round < ROUNDS; round++) {
      for (String place : List.of("box", "This Computer")) {
        ide.menu("Run", "Run On", place);
        ide.find(ofType("JButton").named(place));
        times
            .computeIfAbsent("F6, " + place, any -> new ArrayList<>())
            .add(F6Benchmark.timeF6(ide));
      }
      for (String place : List.of("--host=box", "--emu")) {
        double seconds =
            F6Benchmark.time(sandbox, project, Sandbox.LAUNCHER.toString(), "run", place);
        times.computeIfAbsent("cudabeans run " + place, any -> new ArrayList<>()).add(seconds);
      }
    }
    times.forEach((what, all) -> print("%s, median of %d: %.3f s", what, ROUNDS, median(all)));
  }
}
