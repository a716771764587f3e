package org.cudabeans.toolchain.build;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.commands.CompilerArguments;
import org.cudabeans.toolchain.commands.ProjectCommands;
import org.cudabeans.toolchain.commands.UnitCommand;
import org.cudabeans.toolchain.plan.Outcome;
import org.cudabeans.toolchain.plan.Plan;
import org.cudabeans.toolchain.project.ClassicSdk;
import org.cudabeans.toolchain.project.Configured;
import org.cudabeans.toolchain.project.CudaProject;
import org.cudabeans.toolchain.project.ProjectFiles;
import org.cudabeans.toolchain.project.SourcePrograms;
import org.cudabeans.toolchain.project.Target;
import org.cudabeans.toolchain.toolkit.ToolCollection;

/** Finds out how a project compiles each source, without building it. */
public final class CommandSearch {
  private static final Duration LIMIT = Duration.ofMinutes(3);

  private CommandSearch() {}

  /**
   * Blocks. In a trusted project this runs {@code make -n} or configures CMake; in any other it
   * runs and passes on nothing that the project names.
   */
  public static ProjectCommands find(Workbench workbench, CudaProject project, BuildOptions asked)
      throws CudaException {
    boolean trusted =
        project instanceof CudaProject.SingleFile || workbench.trust().covers(project.folder());
    BuildOptions options =
        new BuildOptions(
            Target.GPU, asked.configuration(), asked.tools(), asked.nvccFlags(), Optional.empty());
    Configured settings =
        trusted
            ? project.configured(options.configuration())
            : new Configured(project.folder(), Map.of());
    BuildRequest request =
        new BuildRequest(workbench, workbench.here(), project, options, settings, notice -> {});
    ToolCollection tools =
        workbench
            .toolCollections()
            .resolve(
                trusted
                    ? project.tools(options.configuration(), options.tools())
                    : options.tools());
    Optional<List<String>> chosen =
        Optional.of(settings.architectures())
            .filter(list -> !list.isEmpty() && !list.contains("native"));
    Compilers compilers = new Compilers(tools, List.of(), chosen);

    if (project instanceof CudaProject.SingleFile single) {
      List<UnitCommand> known =
          guess(request, List.of(single.file()), List.of("--extended-lambda"));
      return ProjectCommands.complete(
          request.shadow(compilers, false), known, List.of(single.file()), true);
    }
    List<UnitCommand> known =
        trusted ? Planner.buildSystem(request).commands(compilers) : List.of();
    List<Path> sources = ProjectFiles.sources(project.folder(), folder -> false);
    boolean fromBuild = !known.isEmpty();
    boolean bridged = ClassicSdk.of(project.folder()).isPresent();
    return ProjectCommands.complete(
        request.shadow(compilers, bridged),
        fromBuild ? known : fromIncludes(request),
        sources,
        fromBuild);
  }

  /** What the #include lines ask for, which is all that a folder without a build file has. */
  static List<UnitCommand> fromIncludes(BuildRequest request) throws CudaException {
    SourcePrograms.Program all = SourcePrograms.together(request.folder());
    return guess(request, all.units(), all.flags());
  }

  private static List<UnitCommand> guess(BuildRequest request, List<Path> files, List<String> flags)
      throws CudaException {
    List<String> arguments = new ArrayList<>(flags);
    arguments.addAll(request.nvccFlags());
    arguments.add("a.cu");
    UnitCommand model = CompilerArguments.read(arguments, request.folder(), true).get(0);
    return files.stream()
        .map(file -> model.applyTo(file, !ProjectFiles.isUnit(file) || ProjectFiles.isCuda(file)))
        .toList();
  }

  /** The output of a step that may fail half way and still have said much. */
  static String output(Plan plan, BuildRequest request) throws CudaException {
    return Outcome.of(plan, request.machine(), LIMIT).output();
  }

  static boolean succeed(List<Plan> plans, BuildRequest request) throws CudaException {
    for (Plan plan : plans) {
      if (!Outcome.of(plan, request.machine(), LIMIT).succeeded()) {
        return false;
      }
    }
    return true;
  }
}
