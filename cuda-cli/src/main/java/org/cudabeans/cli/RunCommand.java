package org.cudabeans.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.build.Planner;
import org.cudabeans.toolchain.checks.CheckedRun;
import org.cudabeans.toolchain.checks.Finding;
import org.cudabeans.toolchain.checks.Sarif;
import org.cudabeans.toolchain.plan.Shell;
import org.cudabeans.toolchain.site.Site;
import org.cudabeans.toolchain.store.AtomicFiles;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = "Builds, runs, and returns the program's exit status.",
    customSynopsis = "cudabeans run [PATH] [OPTIONS] [-- ARGS]")
final class RunCommand implements Callable<Integer> {
  @Mixin ProgramOperands operands = new ProgramOperands();

  @Mixin ProjectOptions options = new ProjectOptions();
  @Mixin HostOption host = new HostOption();

  @Option(names = "--check", description = "Look for mistakes in kernels and in the use of memory.")
  boolean check;

  @Option(
      names = "--sarif",
      paramLabel = "FILE",
      description = "Check, and also write the findings there.")
  @Nullable Path sarif;

  @Override
  public Integer call() throws CudaException, InterruptedException {
    List<String> arguments = operands.arguments();
    try (Site site = host.site()) {
      Planner planner = options.planner(operands.path(), site);
      int status = options.buildToRun(planner);
      if (status != 0) {
        return status;
      }
      status =
          check || sarif != null
              ? runWithChecks(planner, arguments)
              : Terminal.run(planner.run(arguments), planner);
      List<Path> written = site.unfetched(planner.project());
      if (!written.isEmpty()) {
        List<String> fetch =
            List.of(
                "cudabeans",
                "fetch",
                operands.path().toString(),
                "--host",
                site.host().orElseThrow());
        Terminal.notice(
            "Runs have written "
                + Site.count(written)
                + site.where()
                + ". To copy here: "
                + Shell.join(fetch));
      }
      return status;
    }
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
