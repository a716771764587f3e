package org.cudabeans.support.run;

import java.util.Optional;
import org.cudabeans.support.run.Command.Phase;
import org.cudabeans.toolchain.build.BuildOptions;
import org.cudabeans.toolchain.plan.ExitStatus;
import org.cudabeans.toolchain.project.Target;
import org.openide.util.NbBundle.Messages;

/** The first and the last line of a phase. */
final class Headlines {
  private Headlines() {}

  @Messages({
    "# {0} - configuration",
    "# {1} - target",
    "HeadingClean=Cleaning {0} for {1}",
    "# {0} - configuration",
    "# {1} - target",
    "HeadingBuild=Building {0} for {1}",
    "# {0} - target",
    "HeadingRun=Running on {0}",
    "# {0} - target",
    "HeadingCheck=Running with checks on {0}",
    "# {0} - target",
    "HeadingDebug=Debugging on {0}",
    "# {0} - host",
    "HeadingFetch=Fetching from {0}",
    "TargetEmulator=the emulator (emu=1)",
    "TargetGpu=the GPU"
  })
  static String heading(Phase phase, BuildOptions options, Optional<String> host) {
    String configuration = options.configuration().displayName();
    String target =
        host.orElse(options.target() == Target.GPU ? Bundle.TargetGpu() : Bundle.TargetEmulator());
    return switch (phase) {
      case CLEAN -> Bundle.HeadingClean(configuration, target);
      case BUILD -> Bundle.HeadingBuild(configuration, target);
      case RUN -> Bundle.HeadingRun(target);
      case FETCH -> Bundle.HeadingFetch(target);
      case CHECK -> Bundle.HeadingCheck(target);
      case DEBUG -> Bundle.HeadingDebug(target);
    };
  }

  @Messages({
    "# {0} - Build or Clean",
    "# {1} - seconds",
    "Finished={0} finished in {1,number,0.00} s",
    "# {0} - seconds",
    "RunFinished=Run finished in {0,number,0.00} s: exit status 0"
  })
  static String success(Phase phase, double seconds) {
    return phase.startsProgram()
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
  static String failure(Phase phase, double seconds, int status) {
    String cause = ExitStatus.signal(status).orElse(Bundle.Status(status));
    return Bundle.Failed(phase.displayName(), seconds, cause);
  }
}
