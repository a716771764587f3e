package org.cudabeans.support.run;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.cudabeans.support.run.Command.Phase;
import org.cudabeans.support.ui.Dialogs;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.build.BuildOptions;
import org.cudabeans.toolchain.build.NoUsableGpuException;
import org.cudabeans.toolchain.build.Planner;
import org.cudabeans.toolchain.build.SeveralProgramsException;
import org.cudabeans.toolchain.plan.ExitStatus;
import org.cudabeans.toolchain.plan.Plan;
import org.cudabeans.toolchain.project.CudaProject;
import org.cudabeans.toolchain.project.ProjectSettings;
import org.cudabeans.toolchain.project.Setting;
import org.cudabeans.toolchain.project.Target;
import org.jspecify.annotations.Nullable;
import org.openide.LifecycleManager;
import org.openide.util.Cancellable;
import org.openide.util.NbBundle.Messages;
import org.openide.util.RequestProcessor;

/**
 * One command from key press to end line. It blocks on its processes instead of polling them as
 * NetBeans' ExecutionService does, so that F6 with nothing to build feels immediate.
 */
final class Job implements Cancellable {
  /** Planning has its own threads, so that Stop can interrupt it without harming the output. */
  private static final RequestProcessor PLANNING = new RequestProcessor("CUDA planning", 8, true);

  private final Workbench workbench = Workbench.shared();
  private final StopSwitch stop = new StopSwitch();
  private final CudaProject project;
  private final Command command;
  private final BuildChoices choices;
  private final Runnable runEmulated;
  private @Nullable Planner current;
  private volatile boolean ended;

  Job(CudaProject project, Command command, BuildChoices choices, Runnable runEmulated) {
    this.project = project;
    this.command = command;
    this.choices = choices;
    this.runEmulated = runEmulated;
  }

  /** False once the job has ended or has been told to. */
  boolean isActive() {
    return !ended && !stop.isPressed();
  }

  @Override
  public boolean cancel() {
    stop.press();
    return true;
  }

  /** Blocks until the command has ended, and tells whether it succeeded. */
  @Messages({
    "RunEmulated=Switch emu=1 on and run on the CPU",
    "# {0} - Build, Clean or Run",
    "# {1} - seconds",
    "Stopped={0} stopped after {1,number,0.00} s"
  })
  boolean execute(Console console) {
    long start = System.nanoTime();
    try {
      LifecycleManager.getDefault().saveAll();
      requireTrust();
      return runPhases(console);
    } catch (NoUsableGpuException e) {
      console.failure(String.valueOf(e.getMessage()));
      console.link(Bundle.RunEmulated(), runEmulated);
    } catch (CudaException e) {
      console.failure(String.valueOf(e.getMessage()));
    } catch (CancellationException | InterruptedException e) {
      console.failure(Bundle.Stopped(command.displayName(), secondsSince(start)));
    } finally {
      ended = true;
    }
    return false;
  }

  @Messages({
    "TrustTitle=Trust This Project?",
    "# {0} - folder",
    "TrustQuestion=Building runs the commands in the project''s build files, which can do"
        + " anything that you can. Do you trust {0}?",
    "Trust=Trust Project",
    "NotTrusted=Nothing was run, since the project is not trusted."
  })
  private void requireTrust() throws CudaException {
    workbench.machine().platform().requireBuilds();
    if (workbench.trust().covers(project.folder())) {
      return;
    }
    String question = Bundle.TrustQuestion(project.folder());
    if (!Dialogs.confirm(Bundle.TrustTitle(), question, Bundle.Trust())) {
      throw new CudaException(Bundle.NotTrusted());
    }
    workbench.trust().grant(project.folder());
  }

  private boolean runPhases(Console console) throws CudaException, InterruptedException {
    BuildOptions options = await(choices.options());
    if (command == Command.RUN) {
      plan(
          options,
          console,
          planner -> {
            planner.checkRunnable();
            return List.of();
          });
    }
    for (Phase phase : command.phases()) {
      long start = System.nanoTime();
      console.notice(heading(phase, options));
      int status = 0;
      for (Step step : steps(phase)) {
        if (status == 0) {
          status = runPlans(phase, plan(options, console, step), console);
        }
      }
      double seconds = secondsSince(start);
      if (status != 0) {
        console.failure(failure(phase, seconds, status));
        return false;
      }
      console.success(success(phase, seconds));
    }
    return true;
  }

  private interface Step {
    List<Plan> of(Planner planner) throws CudaException;
  }

  private List<Step> steps(Phase phase) {
    return switch (phase) {
      case CLEAN -> List.of(Planner::clean);
      case BUILD ->
          List.of(
              Planner::configure, command == Command.RUN ? Planner::buildToRun : Planner::build);
      case RUN -> List.of(planner -> List.of(planner.run(List.of())));
    };
  }

  private List<Plan> plan(BuildOptions options, Console console, Step step)
      throws CudaException, InterruptedException {
    Planner planner =
        current != null
            ? current
            : workbench.planner(
                project, options, notice -> stop.unlessPressed(() -> console.notice(notice)));
    current = planner;
    try {
      return await(PLANNING.submit(() -> step.of(planner)));
    } catch (SeveralProgramsException several) {
      String chosen = ProgramChooser.ask(several.names()).orElseThrow(CancellationException::new);
      new ProjectSettings(project.folder()).store(Setting.PROGRAM, Optional.empty(), chosen);
      current = null;
      return plan(options, console, step);
    }
  }

  /** The status of the first plan that fails, else 0. */
  private int runPlans(Phase phase, List<Plan> plans, Console console)
      throws CudaException, InterruptedException {
    Processes processes = new Processes(workbench.machine(), console, stop);
    for (Plan plan : plans) {
      int status = phase == Phase.RUN ? processes.runProgram(plan) : processes.runTool(plan);
      if (status != 0) {
        return status;
      }
    }
    return 0;
  }

  private static double secondsSince(long nanoTime) {
    return (System.nanoTime() - nanoTime) / 1e9;
  }

  private <T> T await(Future<T> result) throws CudaException, InterruptedException {
    stop.onPress(() -> result.cancel(true));
    try {
      return result.get();
    } catch (ExecutionException e) {
      stop.check();
      if (e.getCause() instanceof CudaException refusal) {
        throw refusal;
      }
      throw new IllegalStateException(e);
    }
  }

  @Messages({
    "# {0} - configuration",
    "# {1} - target",
    "HeadingClean=Cleaning {0} for {1}",
    "# {0} - configuration",
    "# {1} - target",
    "HeadingBuild=Building {0} for {1}",
    "# {0} - target",
    "HeadingRun=Running on {0}",
    "TargetEmulator=the emulator (emu=1)",
    "TargetGpu=the GPU"
  })
  private static String heading(Phase phase, BuildOptions options) {
    String configuration = options.configuration().displayName();
    String target = options.target() == Target.GPU ? Bundle.TargetGpu() : Bundle.TargetEmulator();
    return switch (phase) {
      case CLEAN -> Bundle.HeadingClean(configuration, target);
      case BUILD -> Bundle.HeadingBuild(configuration, target);
      case RUN -> Bundle.HeadingRun(target);
    };
  }

  @Messages({
    "# {0} - Build or Clean",
    "# {1} - seconds",
    "Finished={0} finished in {1,number,0.00} s",
    "# {0} - seconds",
    "RunFinished=Run finished in {0,number,0.00} s: exit status 0"
  })
  private static String success(Phase phase, double seconds) {
    return phase == Phase.RUN
        ? Bundle.RunFinished(seconds)
        : Bundle.Finished(phase.displayName(), seconds);
  }

  @Messages({
    "# {0} - Build, Clean or Run",
    "# {1} - seconds",
    "# {2} - status or signal",
    "Failed={0} failed after {1,number,0.00} s: {2}",
    "# {0} - number",
    "Status=exit status {0}"
  })
  private static String failure(Phase phase, double seconds, int status) {
    String cause = ExitStatus.signal(status).orElse(Bundle.Status(status));
    return Bundle.Failed(phase.displayName(), seconds, cause);
  }
}
