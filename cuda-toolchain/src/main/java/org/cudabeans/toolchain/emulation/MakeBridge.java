package org.cudabeans.toolchain.emulation;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.host.Installation;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.host.Resources;
import org.cudabeans.toolchain.plan.Shell;
import org.cudabeans.toolchain.store.AtomicFiles;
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
      Optional<Path> named =
          Optional.of(arguments[1])
              .filter(name -> !name.isEmpty())
              .map(
                  name -> workbench.machine().program(name).orElse(Path.of(name).toAbsolutePath()));
      ToolCollection tools = workbench.toolCollection(named);
      System.out.println(
          arguments[0].equals("emu")
              ? workbench.shadowToolkits().prepare(tools, System.err::println)
              : tools.toolkit().nvcc());
    } catch (CudaException e) {
      System.err.println(e.getMessage());
      System.exit(1);
    }
  }
}
