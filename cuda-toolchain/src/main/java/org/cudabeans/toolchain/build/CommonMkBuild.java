package org.cudabeans.toolchain.build;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.plan.Plan;
import org.cudabeans.toolchain.plan.Shell;
import org.cudabeans.toolchain.project.Configuration;
import org.cudabeans.toolchain.project.Target;

/** Builds a generated project, whose Makefile includes our common.mk. */
record CommonMkBuild(Path folder, BuildOptions options, Workbench workbench)
    implements BuildSystem {
  @Override
  public List<Plan> build(NvccCall call) throws CudaException {
    List<String> command = make();
    if (options.target() == Target.EMULATOR) {
      command.add(assignment("EMU_NVCC", call.nvcc().toString()));
    } else {
      command.add(assignment("NVCC", call.nvcc().toString()));
      // A build in a terminal stays current only if both spell the compiler alike.
      Path hostCompiler = call.tools().hostCompiler().path();
      if (!workbench.machine().program("g++").equals(Optional.of(hostCompiler))) {
        command.add(assignment("HOST_COMPILER", hostCompiler.toString()));
      }
      command.add(assignment("GPU_ARCH", String.join(" ", call.architectures())));
    }
    if (!options.nvccFlags().isEmpty()) {
      command.add(assignment("EXTRA_NVCCFLAGS", Shell.join(options.nvccFlags())));
    }
    return List.of(new Plan(command, folder, call.environment()));
  }

  @Override
  public List<Plan> clean() throws CudaException {
    List<String> command = make();
    command.add("clean");
    return List.of(new Plan(command, folder, Map.of()));
  }

  @Override
  public Path executable() throws CudaException {
    Path record = folder.resolve("obj").resolve(options.variant()).resolve("executable");
    try {
      return folder.resolve(Files.readString(record).strip());
    } catch (IOException e) {
      throw new CudaException("Cannot tell which program was built", e);
    }
  }

  private List<String> make() throws CudaException {
    List<String> command = new ArrayList<>();
    command.add(workbench.toolCollections().make().toString());
    command.add(options.target() == Target.EMULATOR ? "emu=1" : "emu=0");
    command.add(options.configuration() == Configuration.DEBUG ? "dbg=1" : "dbg=0");
    return command;
  }

  private static String assignment(String variable, String text) {
    return variable + "=" + text.replace("$", "$$");
  }
}
