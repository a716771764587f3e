package org.cudabeans.support.run;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.cudabeans.support.hosts.SshDialogs;
import org.cudabeans.support.run.Command.Phase;
import org.cudabeans.support.ui.TrustQuestion;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.build.BuildOptions;
import org.cudabeans.toolchain.build.Planner;
import org.cudabeans.toolchain.checks.CheckedRun;
import org.cudabeans.toolchain.checks.Finding;
import org.cudabeans.toolchain.debug.DebugLaunch;
import org.cudabeans.toolchain.plan.Plan;
import org.cudabeans.toolchain.project.CudaProject;
import org.cudabeans.toolchain.project.Setting;
import org.cudabeans.toolchain.run.ExternalTerminal;
import org.cudabeans.toolchain.site.Site;
import org.openide.LifecycleManager;
import org.openide.util.Cancellable;
import org.openide.util.Lookup;
import org.openide.util.NbBundle.Messages;

/**
 * One command from key press to end line. It blocks on its processes instead of polling them as
 * NetBeans' ExecutionService does, so that F6 with nothing to build feels immediate.
 */
final class Job implements Cancellable {
  private final Workbench workbench = Workbench.shared();
  private final StopSwitch stop = new StopSwitch();
  private final CudaProject project;
  private final Order order;
  private final BuildChoices choices;
  private final Runnable again;
  private final Runnable fetch;
  private volatile boolean ended;
  private boolean showedFindings;

  /** {@code again} repeats the job, and {@code fetch} fetches what it wrote on a host. */
  Job(CudaProject project, Order order, BuildChoices choices, Runnable again, Runnable fetch) {
    this.fetch = fetch;
    this.project = project;
    this.order = order;
    this.choices = choices;
    this.again = again;
  }

  /** False once the job has ended or has been told to. */
  boolean isActive() {
    return !ended && !stop.isPressed();
  }

  boolean showedFindings() {
    return showedFindings;
  }

  @Override
  public boolean cancel() {
    stop.press();
    return true;
  }

  /** Blocks until the command has ended, and tells whether it succeeded. */
  @Messages({
    "# {0} - Build, Clean or Run",
    "# {1} - seconds",
    "Stopped={0} stopped after {1,number,0.00} s"
  })
  boolean execute(Console console) {
    Stopwatch time = new Stopwatch();
    Remedies remedies = new Remedies(project, choices, console, again);
    try {
      LifecycleManager.getDefault().saveAll();
      requireTrust();
      BuildChoices.Chosen chosen = stop.await(choices.options());
      boolean debugs = order.command().phases().contains(Phase.DEBUG);
      try (Site site = SshDialogs.site(chosen.host())) {
        Planning planning =
            new Planning(
                site,
                project,
                debugs ? chosen.options().forDebugging() : chosen.options(),
                console,
                stop);
        Processes processes = new Processes(workbench.machine(), console, remedies, stop);
        return new Phases(planning, processes, console).runAll();
      }
    } catch (CudaException e) {
      remedies.explain(e);
    } catch (CancellationException | InterruptedException e) {
      console.failure(Bundle.Stopped(order.command().displayName(), time.seconds()));
    } finally {
      ended = true;
    }
    return false;
  }

  @Messages("NotTrusted=Nothing was run, since the project is not trusted.")
  private void requireTrust() throws CudaException {
    workbench.machine().platform().requireBuilds();
    if (project instanceof CudaProject.SingleFile || workbench.trust().covers(project.folder())) {
      return;
    }
    if (!TrustQuestion.ask(project.folder())) {
      throw new CudaException(Bundle.NotTrusted());
    }
    workbench.trust().grant(project.folder());
  }

  private final class Phases implements Debugger.Host {
    private final Planning planning;
    private final Processes processes;
    private final Console console;

    Phases(Planning planning, Processes processes, Console console) {
      this.planning = planning;
      this.processes = processes;
      this.console = console;
    }

    boolean runAll() throws CudaException, InterruptedException {
      if (order.command().startsProgram()) {
        planning.ask(
            planner -> {
              planner.checkRunnable();
              return planner;
            });
      }
      for (Phase phase : order.command().phases()) {
        console.notice(
            Headlines.heading(
                phase, planning.planner().options(), planning.planner().site().host()));
        Stopwatch time = new Stopwatch();
        boolean succeeded =
            switch (phase) {
              case CLEAN -> clean(time);
              case BUILD -> build(time);
              case RUN -> run(time);
              case CHECK -> check(time);
              case DEBUG -> debug(time);
              case FETCH -> fetch(time);
            };
        if (!succeeded) {
          return false;
        }
      }
      return true;
    }

    private boolean fetch(Stopwatch time) throws CudaException, InterruptedException {
      planning.fetch();
      return end(Phase.FETCH, time, 0);
    }

    private boolean clean(Stopwatch time) throws CudaException, InterruptedException {
      int status = processes.runTools(planning.ask(Planner::clean), planning.planner());
      return end(Phase.CLEAN, time, status);
    }

    private boolean build(Stopwatch time) throws CudaException, InterruptedException {
      BuildOptions options = planning.planner().options();
      BuildListeners.tell(listener -> listener.buildStarted(project, options));
      boolean succeeded = false;
      try {
        int status = new Build(order, planning, processes, console, time).execute();
        succeeded = end(Phase.BUILD, time, status);
        return succeeded;
      } finally {
        BuildListener.Result result =
            new BuildListener.Result(
                project, planning.planner().options(), succeeded, processes.diagnostics());
        BuildListeners.tell(listener -> listener.buildFinished(result));
      }
    }

    @Messages({
      "InTerminal=The program and its exit status appear in a terminal window.",
      "# {0} - seconds",
      "TerminalClosed=The terminal window closed after {0,number,0.00} s"
    })
    private boolean run(Stopwatch time) throws CudaException, InterruptedException {
      Plan program = planning.ask(planner -> planner.run(List.of()));
      Planner planner = planning.planner();
      if (!project
          .configured(planner.options().configuration())
          .flag(Setting.EXTERNAL_TERMINAL, false)) {
        return end(
            Phase.RUN, time, processes.runProgram(program, Site.Role.PROGRAM_ON_TERMINAL, planner));
      }
      Plan terminal =
          ExternalTerminal.around(
              planning.ask(any -> planner.site().reach(program, Site.Role.PROGRAM_ON_TERMINAL)),
              workbench.machine());
      console.notice(Bundle.InTerminal());
      int status = processes.runHere(terminal, planner);
      if (status != 0) {
        return end(Phase.RUN, time, status);
      }
      offerFetch();
      console.notice(Bundle.TerminalClosed(time.seconds()));
      return true;
    }

    private boolean check(Stopwatch time) throws CudaException, InterruptedException {
      CheckedRun.Result result =
          planning
              .ask(planner -> planner.check(List.of()))
              .execute(processes.checker(planning.planner()));
      BuildListeners.tell(listener -> listener.checked(project, result.findings()));
      showedFindings = !result.findings().isEmpty();
      console.notice(Finding.summary(result.findings()));
      return end(Phase.CHECK, time, result.status());
    }

    private boolean debug(Stopwatch time) throws CudaException, InterruptedException {
      boolean checked = order.command() == Command.DEBUG_WITH_CHECKS;
      DebugLaunch launch = planning.ask(planner -> planner.debug(List.of(), checked));
      return end(Phase.DEBUG, time, Lookup.getDefault().lookup(Debugger.class).debug(launch, this));
    }

    @Override
    public String projectName() {
      return project.name();
    }

    @Override
    public int execute(Plan plan) throws CudaException, InterruptedException {
      return processes.runProgram(plan, Site.Role.DEBUGGER, planning.planner());
    }

    @Override
    public void notice(String text) {
      console.advice(text);
    }

    @Override
    public void stop() {
      cancel();
    }

    @Messages({"# {0} - such as 2 files", "# {1} - host", "OfferFetch=Fetch {0} written on {1}"})
    private void offerFetch() throws CudaException, InterruptedException {
      Optional<String> host = planning.planner().site().host();
      List<Path> written =
          host.isEmpty() ? List.of() : planning.ask(planner -> planner.site().unfetched(project));
      if (!written.isEmpty()) {
        console.action(Bundle.OfferFetch(Site.count(written), host.orElseThrow()), fetch);
      }
    }

    private boolean end(Phase phase, Stopwatch time, int status)
        throws CudaException, InterruptedException {
      if (phase.startsProgram()) {
        offerFetch();
      }
      if (status == 0) {
        console.success(Headlines.success(phase, time.seconds()));
      } else {
        console.failure(Headlines.failure(phase, time.seconds(), status));
      }
      return status == 0;
    }
  }
}
