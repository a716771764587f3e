package org.cudabeans.cli;

import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.cudabeans.toolchain.CudaException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(description = "Removes what a build with the same options made.")
final class CleanCommand implements Callable<Integer> {
  @Parameters(arity = "0..1", paramLabel = "PATH", description = ProjectOptions.PATH_HELP)
  Path path = Path.of(".");

  @Mixin ProjectOptions options = new ProjectOptions();

  @Override
  public Integer call() throws CudaException, InterruptedException {
    return Terminal.execute(options.planner(path).clean());
  }
}
