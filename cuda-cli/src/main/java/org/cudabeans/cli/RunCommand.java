package org.cudabeans.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.build.Planner;
import org.cudabeans.toolchain.checks.CheckedRun;
import org.cudabeans.toolchain.checks.Finding;
import org.cudabeans.toolchain.checks.Sarif;
import org.cudabeans.toolchain.store.AtomicFiles;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    description = "Builds, runs, and returns the program's exit status.",
    customSynopsis = "cudabeans run [PATH] [OPTIONS] [-- ARGS]")
final class RunCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "PATH",
      description = ProjectOptions.PATH_HELP + " What follows -- goes to the program.")
  List<String> operands = new ArrayList<>();

  @Mixin ProjectOptions options = new ProjectOptions();

  @Option(names = "--check", description = "Look for mistakes in kernels and in the use of memory.")
  boolean check;

  @Option(
      names = "--sarif",
      paramLabel = "FILE",
      description = "Check, and also write the findings there.")
  @Nullable Path sarif;

  @Spec CommandSpec spec = CommandSpec.create();

  @Override
  public Integer call() throws CudaException, InterruptedException {
    // picocli does not say on which side of "--" an operand stood.
    List<String> typed = spec.commandLine().getParseResult().originalArgs();
    int separator = typed.indexOf("--");
    List<String> arguments = separator < 0 ? List.of() : typed.subList(separator + 1, typed.size());
    List<String> paths = operands.subList(0, operands.size() - arguments.size());
    if (paths.size() > 1) {
      throw new CudaException(
          "Put -- before the program's arguments, such as " + paths.get(1) + ".");
    }

    Planner planner = options.planner(Path.of(paths.isEmpty() ? "." : paths.get(0)));
    planner.checkRunnable();
    int status = Terminal.build(planner, true);
    if (status != 0) {
      return status;
    }
    options.rememberProgram(planner);
    return check || sarif != null
        ? runWithChecks(planner, arguments)
        : Terminal.run(planner.run(arguments), planner);
  }

  private int runWithChecks(Planner planner, List<String> arguments)
      throws CudaException, InterruptedException {
    CheckedRun.Result result = planner.check(arguments).execute(Terminal.checker(planner));
    Terminal.notice(Finding.summary(result.findings()));
    if (sarif != null) {
      try {
        AtomicFiles.write(
            sarif.toAbsolutePath(), Sarif.of(result.findings(), Terminal.workingFolder()));
      } catch (IOException e) {
        throw new CudaException("Cannot write " + sarif, e);
      }
    }
    return result.status();
  }
}
