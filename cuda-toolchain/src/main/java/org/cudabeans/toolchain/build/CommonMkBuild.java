package org.cudabeans.toolchain.build;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.commands.DryRun;
import org.cudabeans.toolchain.commands.UnitCommand;
import org.cudabeans.toolchain.plan.Plan;
import org.cudabeans.toolchain.plan.Shell;

/** Builds a generated project, whose Makefile includes our common.mk. */
record CommonMkBuild(BuildRequest request) implements BuildSystem {
  @Override
  public List<Plan> build(Compilers compilers) throws CudaException {
    return List.of(plan(compilers, List.of()));
  }

  @Override
  public List<UnitCommand> commands(Compilers compilers) throws CudaException {
    return DryRun.commands(
        CommandSearch.output(plan(compilers, List.of("-n", "-B", "-j1")), request),
        request.folder(),
        List.of());
  }

  Plan plan(Compilers compilers, List<String> moreArguments) throws CudaException {
    List<String> command = make();
    if (request.options().isEmulated()) {
      command.add(assignment("EMU_NVCC", request.nvcc(compilers).toString()));
    } else {
      command.add(assignment("NVCC", request.nvcc(compilers).toString()));
      // A build in a terminal stays current only if both spell the compiler alike.
      Path hostCompiler = compilers.tools().hostCompiler().path();
      if (!request.site().program("g++").equals(Optional.of(hostCompiler))) {
        command.add(assignment("HOST_COMPILER", hostCompiler.toString()));
      }
      command.add(assignment("GPU_ARCH", String.join(" ", compilers.present())));
    }
    compilers
        .chosen()
        .ifPresent(chosen -> command.add(assignment("NVCC_ARCH", String.join(" ", chosen))));
    if (!request.nvccFlags().isEmpty()) {
      command.add(assignment("EXTRA_NVCCFLAGS", Shell.join(request.nvccFlags())));
    }
    List<String> libraries = request.settingsThere().libraryFlags();
    if (!libraries.isEmpty()) {
      command.add(assignment("EXTRA_LDLIBS", Shell.join(libraries)));
    }
    command.addAll(moreArguments);
    return new Plan(command, request.buildPlace(), compilers.environment(request.machine()));
  }

  @Override
  public List<Plan> clean() throws CudaException {
    List<String> command = make();
    command.add("clean");
    return List.of(new Plan(command, request.buildPlace(), Map.of()));
  }

  @Override
  public Map<String, Path> programs() throws CudaException {
    Path objects = request.buildPlace().resolve("obj").resolve(request.options().variant());
    String built = request.disk().text(objects.resolve("executable")).strip();
    Path program = request.buildPlace().resolve(built);
    return built.isEmpty() ? Map.of() : Map.of(program.getFileName().toString(), program);
  }

  private List<String> make() throws CudaException {
    BuildOptions options = request.options();
    return new ArrayList<>(
        List.of(
            request.make().toString(),
            options.isEmulated() ? "emu=1" : "emu=0",
            options.isDebug() ? "dbg=1" : "dbg=0"));
  }

  private static String assignment(String variable, String text) {
    return variable + "=" + text.replace("$", "$$");
  }
}
