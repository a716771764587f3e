package org.cudabeans.toolchain.shadow;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.host.Installation;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.host.Resources;
import org.cudabeans.toolchain.plan.Shell;
import org.cudabeans.toolchain.project.ProjectSettings;
import org.cudabeans.toolchain.project.Target;
import org.cudabeans.toolchain.store.AtomicFiles;
import org.cudabeans.toolchain.toolkit.ToolChoice;
import org.cudabeans.toolchain.toolkit.ToolCollection;

/**
 * How {@code make} in a terminal reaches CudaBeans. common.mk calls a script in the user's
 * settings, which the CudaBeans that was used last points at itself, so projects never name an
 * installation.
 */
public final class MakeBridge {
  private MakeBridge() {}

  public static void install(Machine machine, Installation installation) throws CudaException {
    Path script = machine.settingsFolder().resolve("make-bridge");
    List<String> command = installation.childCommand(List.of(), MakeBridge.class.getName());
    try {
      AtomicFiles.writeScript(
          script,
          Resources.text(MakeBridge.class, "make-bridge")
              .replace(
                  "@INSTALLED@",
                  Shell.join(
                      List.of(
                          installation.java().toString(),
                          installation.classPath().get(0).toString())))
              .replace("@COMMAND@", Shell.join(command)));
    } catch (IOException e) {
      throw new CudaException("Cannot write " + script, e);
    }
  }

  /**
   * Prints the path of an nvcc, or says on standard error why there is none.
   *
   * @param arguments "emu" or "gpu", then the nvcc that the user named, or an empty word
   */
  public static void main(String[] arguments) {
    Workbench workbench = Workbench.shared();
    try {
      ToolCollection tools =
          workbench.toolCollections().resolve(choice(arguments[1], workbench.machine()));
      System.out.println(
          arguments[0].equals("emu")
              ? workbench
                  .shadowToolkits()
                  .prepare(tools, Target.EMULATOR, false, System.err::println)
                  .nvcc()
              : tools.toolkit().nvcc());
    } catch (CudaException e) {
      System.err.println(e.getMessage());
      System.exit(1);
    }
  }

  /** The folder's project is consulted too: its Makefile is what is running. */
  private static ToolChoice choice(String nvcc, Machine machine) throws CudaException {
    if (!nvcc.isEmpty()) {
      return new ToolChoice.At(machine.program(nvcc).orElse(Path.of(nvcc).toAbsolutePath()));
    }
    ProjectSettings settings = new ProjectSettings(Path.of("").toAbsolutePath());
    return settings.tools(settings.configuration());
  }
}
