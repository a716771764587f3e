package org.cudabeans.support.run;

import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.Callable;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.build.BuildOptions;
import org.cudabeans.toolchain.build.Planner;
import org.cudabeans.toolchain.project.CudaProject;
import org.cudabeans.toolchain.site.Site;
import org.openide.util.RequestProcessor;

/** A job's {@link Planner}, asked so that Stop can interrupt it without harming the output. */
final class Planning {
  private static final RequestProcessor THREADS = new RequestProcessor("CUDA planning", 8, true);

  interface Question<T> {
    T ask(Planner planner) throws CudaException;
  }

  private final Set<String> said = new HashSet<>();
  private final Console console;
  private final StopSwitch stop;
  private Planner planner;

  Planning(Site site, CudaProject project, BuildOptions options, Console console, StopSwitch stop)
      throws CudaException {
    this.console = console;
    this.stop = stop;
    planner = new Planner(Workbench.shared(), site, project, options, this::notice);
  }

  /** For what the planner knows already; anything slow goes through {@link #ask}. */
  Planner planner() {
    return planner;
  }

  void startOver(CudaProject project, BuildOptions options) throws CudaException {
    planner = new Planner(Workbench.shared(), planner.site(), project, options, this::notice);
  }

  void aimAt(String program) throws CudaException {
    startOver(planner.project(), planner.options().withProgram(program));
  }

  void fetch() throws CudaException, InterruptedException {
    ask(
        asked -> {
          asked.site().fetch(asked.project(), this::notice);
          return asked;
        });
  }

  <T> T ask(Question<T> question) throws CudaException, InterruptedException {
    Planner asked = planner;
    Callable<T> task = () -> question.ask(asked);
    return stop.await(THREADS.submit(task));
  }

  private void notice(String text) {
    stop.unlessPressed(
        () -> {
          if (said.add(text)) {
            console.notice(text);
          }
        });
  }
}
