package org.cudabeans.support.run;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.build.BuildOptions;
import org.cudabeans.toolchain.build.Planner;
import org.cudabeans.toolchain.build.SeveralProgramsException;
import org.cudabeans.toolchain.plan.Plan;
import org.cudabeans.toolchain.project.CudaProject;
import org.cudabeans.toolchain.project.ProgramSource;
import org.cudabeans.toolchain.project.ProjectFiles;
import org.cudabeans.toolchain.project.ProjectKind;
import org.cudabeans.toolchain.project.ProjectSettings;
import org.cudabeans.toolchain.project.Setting;
import org.openide.util.NbBundle.Messages;

/**
 * The build phase of a job, which also settles which program is meant. Each step gives a status.
 */
record Build(Order order, Planning planning, Processes processes, Console console, Stopwatch time) {
  int execute() throws CudaException, InterruptedException {
    int status = step(Planner::configure);
    if (status == 0 && order.file().isPresent()) {
      status = aimAt(new ProgramSource(planning.planner().project().folder(), order.file().get()));
    }
    if (status != 0) {
      return status;
    }
    return order.command().startsProgram() ? buildToRun() : step(Planner::build);
  }

  private int buildToRun() throws CudaException, InterruptedException {
    try {
      int status = step(Planner::buildToRun);
      if (status == 0) {
        requireOneProgram();
      }
      return status;
    } catch (SeveralProgramsException several) {
      choose(several.names());
      return buildToRun();
    }
  }

  /** A Makefile reveals its programs only by building them. */
  private void requireOneProgram() throws CudaException, InterruptedException {
    if (planning.ask(Planner::programs).size() > 1) {
      planning.ask(planner -> planner.run(List.of()));
    }
  }

  private void choose(List<String> names) throws CudaException {
    String chosen =
        time.without(() -> ProgramChooser.ask(names)).orElseThrow(CancellationException::new);
    Planner planner = planning.planner();
    try {
      new ProjectSettings(planner.project().folder())
          .storeFor(planner.options().configuration(), Setting.PROGRAM, chosen);
    } catch (CudaException readOnly) {
      console.notice(String.valueOf(readOnly.getMessage()));
    }
    planning.aimAt(chosen);
  }

  @Messages({"# {0} - file", "NoMain={0} has no main function, so the project''s program is run."})
  private int aimAt(ProgramSource source) throws CudaException, InterruptedException {
    boolean toRun = order.command().startsProgram();
    boolean lone = planning.planner().project() instanceof CudaProject.SingleFile;
    if (!source.hasMain()) {
      if (lone && !toRun) {
        buildAlone(source.file(), List.of("-dc"));
      } else if (!lone && toRun) {
        console.notice(Bundle.NoMain(source.file().getFileName()));
      }
      return 0;
    }
    if (lone || aimAtProgramOf(source) || !toRun || !planning.ask(any -> source.hasRivals())) {
      return 0;
    }
    if (ProjectKind.of(source.folder()) == ProjectKind.MAKE) {
      planning.aimAt(ProjectFiles.stem(source.file()));
      int status = step(Planner::build);
      if (status != 0 || aimAtProgramOf(source)) {
        return status;
      }
    }
    buildBesideProject(source.file());
    return 0;
  }

  private boolean aimAtProgramOf(ProgramSource source) throws CudaException, InterruptedException {
    Optional<String> program = source.programAmong(planning.ask(Planner::programs));
    if (program.isPresent()) {
      planning.aimAt(program.get());
    }
    return program.isPresent();
  }

  @Messages({
    "# {0} - file",
    "BuiltAlone=No program of the project is named after {0}, so it is built by itself."
  })
  private void buildBesideProject(Path file) throws CudaException {
    console.notice(Bundle.BuiltAlone(file.getFileName()));
    buildAlone(file, planning.planner().flagsOfSettings());
  }

  private void buildAlone(Path file, List<String> flags) throws CudaException {
    CudaProject project = planning.planner().project();
    BuildOptions options = planning.planner().options();
    planning.startOver(
        new CudaProject.SingleFile(file, project.folder()),
        new BuildOptions(
            options.target(),
            options.configuration(),
            project.tools(options.configuration(), options.tools()),
            flags,
            Optional.empty()));
  }

  private int step(Planning.Question<List<Plan>> plans) throws CudaException, InterruptedException {
    return processes.runTools(planning.ask(plans), planning.planner());
  }
}
