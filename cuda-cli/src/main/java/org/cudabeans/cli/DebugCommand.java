package org.cudabeans.cli;

import java.util.concurrent.Callable;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.build.Planner;
import org.cudabeans.toolchain.site.Site;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = "Builds the Debug configuration, and opens gdb or cuda-gdb on it.",
    customSynopsis = "cudabeans debug [PATH] [OPTIONS] [-- ARGS]")
final class DebugCommand implements Callable<Integer> {
  @Mixin ProgramOperands operands = new ProgramOperands();

  @Mixin ProjectOptions options = new ProjectOptions();
  @Mixin HostOption host = new HostOption();

  @Option(names = "--check", description = "Under emu=1, also stop at each finding of the checks.")
  boolean check;

  @Override
  public Integer call() throws CudaException, InterruptedException {
    options.debug = true;
    try (Site site = host.site()) {
      Planner planner = options.planner(operands.path(), site);
      int status = options.buildToRun(planner);
      return status != 0
          ? status
          : Terminal.debug(planner.debug(operands.arguments(), check).atPrompt(), site);
    }
  }
}
