package org.cudabeans.cli;

import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.editor.CompileDatabase;
import org.cudabeans.toolchain.project.CudaProject;
import org.cudabeans.toolchain.project.Target;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Writes clangd's compile database, and prints its folder.")
final class CompdbCommand implements Callable<Integer> {
  @Parameters(arity = "0..1", paramLabel = "PATH", description = ProjectOptions.PATH_HELP)
  Path path = Path.of(".");

  @Option(names = "--trust", description = "Trust the project, so that its build files may be run.")
  boolean trust;

  @Mixin ProjectOptions options = new ProjectOptions();

  @Override
  public Integer call() throws CudaException {
    Workbench workbench = Workbench.shared();
    CudaProject project = CudaProject.open(path, Terminal.workingFolder());
    if (trust && project instanceof CudaProject.InFolder) {
      workbench.trust().grant(project.folder());
    }
    CompileDatabase database = new CompileDatabase(workbench);
    if (!database.update(project, options.buildOptions(Target.GPU)).fromBuild()) {
      Terminal.notice(
          workbench.trust().covers(project.folder())
              ? "The build named no compiler calls, so the flags are guessed from #include lines."
              : "The flags are guessed from #include lines: build the project once, or give --trust, to use its own.");
    }
    System.out.println(database.folder(project));
    return 0;
  }
}
