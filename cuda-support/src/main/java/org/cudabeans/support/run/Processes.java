package org.cudabeans.support.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.pty4j.PtyProcessBuilder;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.advice.Advisor;
import org.cudabeans.toolchain.build.Planner;
import org.cudabeans.toolchain.checks.CheckedRun;
import org.cudabeans.toolchain.diagnostics.Diagnostic;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.plan.Plan;
import org.cudabeans.toolchain.plan.ProcessTree;
import org.cudabeans.toolchain.project.Target;
import org.cudabeans.toolchain.site.Site;
import org.openide.modules.OnStop;
import org.openide.util.NbBundle.Messages;
import org.openide.util.RequestProcessor;

/** Executes one job's plans with their output in a console. Each blocks and gives the status. */
@Messages({"# {0} - program", "CannotRun=Cannot run {0}"})
final class Processes {
  private static final RequestProcessor KILLING = new RequestProcessor("CUDA stop", 8);
  private static final Set<Runnable> KILLERS = ConcurrentHashMap.newKeySet();
  private static final int COLUMNS = 120;
  private static final int ROWS = 24;

  private final Offspring offspring = new Offspring();
  private final List<Diagnostic> diagnostics = new ArrayList<>();
  private final Machine machine;
  private final Console console;
  private final Remedies remedies;
  private final StopSwitch stop;

  Processes(Machine machine, Console console, Remedies remedies, StopSwitch stop) {
    this.machine = machine;
    this.console = console;
    this.remedies = remedies;
    this.stop = stop;
  }

  /** What the tools have said so far. */
  List<Diagnostic> diagnostics() {
    return List.copyOf(diagnostics);
  }

  /** Stops at the first plan that fails. */
  int runTools(List<Plan> plans, Planner planner) throws CudaException, InterruptedException {
    Transcript.Annotator advice = annotator(planner.advisor());
    for (Plan plan : plans) {
      Transcript transcript =
          new Transcript(Transcript.Writer.TOOL, console, planner.messages(plan), advice);
      try {
        int status = runTool(planner.site().reach(plan, Site.Role.TOOL), transcript);
        if (status != 0) {
          return planner.site().confirm(status);
        }
      } finally {
        diagnostics.addAll(transcript.diagnostics());
      }
    }
    return 0;
  }

  /** For a tool that belongs on this machine wherever the project is built. */
  int runHere(Plan plan, Planner planner) throws CudaException, InterruptedException {
    return runTool(
        plan,
        new Transcript(
            Transcript.Writer.TOOL, console, planner.messages(plan), annotator(planner.advisor())));
  }

  /** A build tool writes to a pipe, where it uses no colours, and has no input. */
  private int runTool(Plan plan, Transcript transcript) throws CudaException, InterruptedException {
    try {
      Process process =
          machine.processBuilder(offspring.marked(plan)).redirectErrorStream(true).start();
      process.getOutputStream().close();
      return supervise(
          process,
          ProcessTree::killBuild,
          () -> {
            try (Reader output = process.inputReader(UTF_8)) {
              transcript.copy(output, overflowFolder());
            }
          });
    } catch (IOException e) {
      throw new CudaException(Bundle.CannotRun(plan.arguments().get(0)), e);
    }
  }

  /** The user's program gets a terminal, because through a pipe libc holds prompts back. */
  int runProgram(Plan program, Site.Role role, Planner planner)
      throws CudaException, InterruptedException {
    Plan plan = planner.site().reach(program, role);
    Advisor advisor = planner.advisor();
    // The emulator explains its own failures.
    boolean advised = planner.options().target() == Target.GPU;
    Transcript transcript =
        new Transcript(
            Transcript.Writer.PROGRAM,
            console,
            planner.messages(program),
            advised ? annotator(advisor) : line -> Optional.empty());
    try {
      Process process =
          new PtyProcessBuilder(plan.arguments().toArray(String[]::new))
              .setDirectory(plan.folder().toString())
              .setEnvironment(machine.environmentFor(offspring.marked(plan)))
              .setRedirectErrorStream(true)
              .setInitialColumns(COLUMNS)
              .setInitialRows(ROWS)
              // No echo: the Output window shows what is typed by itself.
              .setConsole(true)
              .start();
      int status = supervise(process, ProcessTree::kill, () -> converse(process, transcript));
      if (advised && status == 0 && transcript.isEmpty()) {
        remedies.show(advisor.afterSilentRun());
      }
      return planner.site().confirm(status);
    } catch (IOException e) {
      throw new CudaException(Bundle.CannotRun(plan.arguments().get(0)), e);
    }
  }

  CheckedRun.Executor checker(Planner planner) {
    return new CheckedRun.Executor() {
      @Override
      public int run(Plan plan) throws CudaException, InterruptedException {
        return runProgram(plan, Site.Role.PROGRAM_ON_TERMINAL, planner);
      }

      @Override
      public void repeat(Plan program, String notice) throws CudaException, InterruptedException {
        console.notice(notice);
        Plan plan = planner.site().reach(program, Site.Role.PROGRAM);
        try {
          Process process = machine.silentProcessBuilder(offspring.marked(plan)).start();
          planner.site().confirm(supervise(process, ProcessTree::kill, () -> {}));
        } catch (IOException e) {
          throw new CudaException(Bundle.CannotRun(plan.arguments().get(0)), e);
        }
      }

      @Override
      public void print(String line) {
        Diagnostic.parse(line)
            .ifPresentOrElse(place -> console.link(line, place), () -> console.print(line + "\n"));
      }
    };
  }

  private Path overflowFolder() {
    return machine.cacheFolder().resolve("output");
  }

  private Transcript.Annotator annotator(Advisor advisor) {
    return line -> advisor.read(line).map(advice -> () -> remedies.show(advice));
  }

  private void converse(Process process, Transcript transcript) throws IOException {
    try (Reader output = process.inputReader(UTF_8)) {
      Keyboard keyboard = console.connectKeyboard(process.outputWriter(UTF_8));
      try {
        transcript.copy(output, overflowFolder());
        // Closing the terminal would cut off a program that only closed its output.
        process.onExit().join();
      } finally {
        keyboard.disconnect();
      }
    }
  }

  private interface Transfer {
    void untilEndOfOutput() throws IOException;
  }

  private int supervise(Process process, Consumer<ProcessHandle> killTree, Transfer transfer)
      throws IOException, InterruptedException {
    Runnable killer =
        () -> {
          ProcessHandle.of(process.pid()).ifPresent(killTree);
          offspring.kill();
          // For a program this signals its process group, which reaches orphans without the mark.
          process.destroyForcibly();
        };
    stop.onPress(() -> KILLING.execute(killer));
    KILLERS.add(killer);
    try {
      transfer.untilEndOfOutput();
      return process.waitFor();
    } finally {
      stop.onPress(() -> {});
      KILLERS.remove(killer);
      // Once Stop is pressed, neither the status nor a stream that broke is news.
      stop.check();
    }
  }

  /** Nothing that the IDE is running outlives it. */
  @OnStop
  public static final class OnQuit implements Runnable {
    @Override
    public void run() {
      KILLERS.forEach(Runnable::run);
    }
  }
}
