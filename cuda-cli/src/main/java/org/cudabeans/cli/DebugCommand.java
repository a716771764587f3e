package org.cudabeans.cli;

import java.util.concurrent.Callable;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.build.Planner;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = "Builds the Debug configuration, and opens gdb or cuda-gdb on it.",
    customSynopsis = "cudabeans debug [PATH] [OPTIONS] [-- ARGS]")
final class DebugCommand implements Callable<Integer> {
  @Mixin ProgramOperands operands = new ProgramOperands();

  @Mixin ProjectOptions options = new ProjectOptions();

  @Option(names = "--check", description = "Under emu=1, also stop at each finding of the checks.")
  boolean check;

  @Override
  public Integer call() throws CudaException, InterruptedException {
    options.debug = true;
    Planner planner = options.planner(operands.path());
    int status = options.buildToRun(planner);
    return status != 0
        ? status
        : Terminal.interact(planner.debug(operands.arguments(), check).atPrompt());
  }
}
