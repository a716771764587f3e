package org.cudabeans.cli;

import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.project.CudaProject;
import org.cudabeans.toolchain.site.Site;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Copies the files that runs have written on a host into the project.")
final class FetchCommand implements Callable<Integer> {
  @Parameters(arity = "0..1", paramLabel = "PATH", description = ProjectOptions.PATH_HELP)
  Path path = Path.of(".");

  @Option(names = "--host", paramLabel = "NAME", required = true, description = "Where they are.")
  String host = "";

  @Override
  public Integer call() throws CudaException {
    CudaProject project = CudaProject.open(path, Terminal.workingFolder());
    try (Site site = Workbench.shared().site(Optional.of(host), Optional.empty())) {
      site.fetch(project, Terminal::notice);
    }
    return 0;
  }
}
