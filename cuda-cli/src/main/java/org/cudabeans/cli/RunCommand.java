package org.cudabeans.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.build.Planner;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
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
    return Terminal.run(planner, arguments);
  }
}
