package org.cudabeans.application;

import static org.cudabeans.application.harness.Widget.State.EDITABLE;

import java.util.List;
import org.cudabeans.application.harness.Ide;
import org.cudabeans.application.harness.Sandbox;
import org.cudabeans.application.harness.UiTest;
import org.cudabeans.application.harness.Widget;

/** Times 100 MB of a program's output, and how long the event thread takes to answer meanwhile. */
class OutputBenchmark {
  @UiTest
  void hundredMegabytes(Ide ide, Sandbox sandbox) throws Exception {
    ide.startOn(sandbox.newProject("floods", ProgramIT.FLOODS), "main.cu", "-J-Xmx320m");
    for (String kind : List.of("Lines", "One")) {
      Widget.Query output = ide.startJob("F6");
      ide.focus(output.containing("Lines or one? ").and(EDITABLE));
      ide.type(kind);
      long start = System.nanoTime();
      ide.press("ENTER");
      long longest = 0;
      for (boolean ended = false; !ended; Thread.sleep(20)) {
        // Looking at the widgets is itself work on the event thread, so this is an upper bound.
        long asked = System.nanoTime();
        ended = ide.peek(output.containing("Run finished")).isPresent();
        longest = Math.max(longest, System.nanoTime() - asked);
      }
      F6Benchmark.print(
          "100 MB as %s: %.1f s, slowest answer %.2f s",
          kind, (System.nanoTime() - start) / 1e9, longest / 1e9);
      ide.awaitEnd(output);
    }
  }
}
