package org.cudabeans.cli;

import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.site.Site;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(description = "Builds a project or a .cu file.")
final class BuildCommand implements Callable<Integer> {
  @Parameters(arity = "0..1", paramLabel = "PATH", description = ProjectOptions.PATH_HELP)
  Path path = Path.of(".");

  @Mixin ProjectOptions options = new ProjectOptions();
  @Mixin HostOption host = new HostOption();

  @Override
  public Integer call() throws CudaException, InterruptedException {
    try (Site site = host.site()) {
      return Terminal.build(options.planner(path, site), false);
    }
  }
}
