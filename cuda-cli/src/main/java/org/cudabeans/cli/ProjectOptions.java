package org.cudabeans.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.build.BuildOptions;
import org.cudabeans.toolchain.build.Planner;
import org.cudabeans.toolchain.build.TargetChoice;
import org.cudabeans.toolchain.plan.Shell;
import org.cudabeans.toolchain.project.Configuration;
import org.cudabeans.toolchain.project.CudaProject;
import org.cudabeans.toolchain.project.Setting;
import org.cudabeans.toolchain.project.Target;
import org.cudabeans.toolchain.site.Site;
import org.cudabeans.toolchain.toolkit.ToolChoice;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that build, clean, run and debug share. */
final class ProjectOptions {
  static final String PATH_HELP = "A project folder or one .cu file; the default is this folder.";

  @Option(names = "--emu", description = "Run kernels on the CPU (emu=1).")
  boolean emu;

  @Option(names = "--gpu", description = "Run kernels on a GPU; the default if one is usable.")
  boolean gpu;

  @Option(names = "--debug", description = "Use the Debug configuration (dbg=1).")
  boolean debug;

  @Option(
      names = "--toolkit",
      paramLabel = "DIR",
      description = "A toolkit's folder, its nvcc, or the name of a tool collection.")
  @Nullable String toolkit;

  @Option(names = "--nvcc-flags", paramLabel = "\"...\"", description = "More flags for nvcc.")
  List<String> nvccFlags = new ArrayList<>();

  @Option(
      names = "--target",
      paramLabel = "NAME",
      description = "Which of several programs; run remembers it.")
  @Nullable String program;

  /** Gives the build's status. */
  int buildToRun(Planner planner) throws CudaException, InterruptedException {
    planner.checkRunnable();
    int status = Terminal.build(planner, true);
    if (status == 0) {
      rememberProgram(planner);
    }
    return status;
  }

  private void rememberProgram(Planner planner) throws CudaException {
    if (program != null
        && planner.programs().contains(program)
        && planner.project() instanceof CudaProject.InFolder project
        && Files.isWritable(project.folder())) {
      project.settings().store(Setting.PROGRAM, Optional.empty(), program);
    }
  }

  Planner planner(Path path, Site site) throws CudaException {
    CudaProject project = CudaProject.open(path, Terminal.workingFolder());
    if (emu && site.host().isPresent()) {
      throw new CudaException(
          "--emu and --host exclude each other: the emulator runs on this computer.");
    }
    Target target =
        site.host().isPresent() ? Target.GPU : target(project.tools(configuration(), tools()));
    return new Planner(Workbench.shared(), site, project, buildOptions(target), Terminal::notice);
  }

  BuildOptions buildOptions(Target target) throws CudaException {
    return new BuildOptions(
        target,
        configuration(),
        tools(),
        Shell.split(String.join(" ", nvccFlags)),
        Optional.ofNullable(program));
  }

  private Configuration configuration() {
    return debug ? Configuration.DEBUG : Configuration.RELEASE;
  }

  private ToolChoice tools() {
    if (toolkit == null) {
      return ToolChoice.DEFAULT;
    }
    Path place = Path.of(toolkit).toAbsolutePath().normalize();
    return toolkit.startsWith("/") || Files.exists(place)
        ? new ToolChoice.At(place)
        : new ToolChoice.Named(toolkit);
  }

  private Target target(ToolChoice named) throws CudaException {
    if (emu && gpu) {
      throw new CudaException("--emu and --gpu exclude each other; give one.");
    }
    if (emu || gpu) {
      return emu ? Target.EMULATOR : Target.GPU;
    }
    TargetChoice choice = Workbench.shared().defaultTarget(named);
    Terminal.notice(choice.explanation());
    return choice.target();
  }
}
