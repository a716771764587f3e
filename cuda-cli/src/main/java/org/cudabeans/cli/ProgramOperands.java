package org.cudabeans.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.cudabeans.toolchain.CudaException;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The operands of a command that starts the program: [PATH] [-- ARGS]. */
final class ProgramOperands {
  @Parameters(
      paramLabel = "PATH",
      description = ProjectOptions.PATH_HELP + " What follows -- goes to the program.")
  List<String> operands = new ArrayList<>();

  @Spec(Spec.Target.MIXEE)
  CommandSpec spec = CommandSpec.create();

  List<String> arguments() {
    // picocli does not say on which side of "--" an operand stood.
    List<String> typed = spec.commandLine().getParseResult().originalArgs();
    int separator = typed.indexOf("--");
    return separator < 0 ? List.of() : typed.subList(separator + 1, typed.size());
  }

  Path path() throws CudaException {
    List<String> paths = operands.subList(0, operands.size() - arguments().size());
    if (paths.size() > 1) {
      throw new CudaException(
          "Put -- before the program's arguments, such as " + paths.get(1) + ".");
    }
    return Path.of(paths.isEmpty() ? "." : paths.get(0));
  }
}
