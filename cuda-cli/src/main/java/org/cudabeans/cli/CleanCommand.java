package org.cudabeans.cli;

import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.build.Planner;
import org.cudabeans.toolchain.site.Site;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(description = "Removes what a build with the same options made.")
final class CleanCommand implements Callable<Integer> {
  @Parameters(arity = "0..1", paramLabel = "PATH", description = ProjectOptions.PATH_HELP)
  Path path = Path.of(".");

  @Mixin ProjectOptions options = new ProjectOptions();
  @Mixin HostOption host = new HostOption();

  @Override
  public Integer call() throws CudaException, InterruptedException {
    try (Site site = host.site()) {
      Planner planner = options.planner(path, site);
      return Terminal.execute(planner.clean(), planner, line -> {});
    }
  }
}
