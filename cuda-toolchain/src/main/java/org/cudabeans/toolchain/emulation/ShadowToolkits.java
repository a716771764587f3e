package org.cudabeans.toolchain.emulation;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.cudabeans.emulator.EmulatorException;
import org.cudabeans.emulator.EmulatorRuntime;
import org.cudabeans.emulator.RuntimeRequest;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.host.Installation;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.host.Resources;
import org.cudabeans.toolchain.plan.Shell;
import org.cudabeans.toolchain.store.AtomicFiles;
import org.cudabeans.toolchain.store.CacheKey;
import org.cudabeans.toolchain.toolkit.ToolCollection;
import org.cudabeans.toolchain.toolkit.Toolkit;

/**
 * Makes stand-in toolkits for emu=1. One has an nvcc that keeps kernels as PTX, and the emulator's
 * runtime under the names of NVIDIA's.
 */
public final class ShadowToolkits {
  private final Machine machine;
  private final Installation installation;

  public ShadowToolkits(Machine machine, Installation installation) {
    this.machine = machine;
    this.installation = installation;
  }

  /** Returns the stand-in nvcc. The first call for a collection compiles the runtime. */
  public Path prepare(ToolCollection tools, Consumer<String> notices) throws CudaException {
    Path runtime = runtime(tools, notices);
    Toolkit toolkit = tools.toolkit();
    String script = Resources.text(ShadowToolkits.class, "nvcc");
    String key =
        new CacheKey()
            .add(toolkit.nvcc())
            .add(tools.hostCompiler())
            .add(runtime)
            .add(script)
            .name();
    Path root = machine.cacheFolder().resolve("shadow-toolkits").resolve(key);
    Path nvcc = root.resolve("bin/nvcc");
    try {
      Path libraries = Files.createDirectories(root.resolve("lib64"));
      link(libraries.resolve("libcudart.so"), runtime);
      link(libraries.resolve("libcudart_static.a"), runtime);
      List<String> libraryFlags = new ArrayList<>(List.of("-L" + libraries));
      toolkit.libraryFolder().ifPresent(folder -> libraryFlags.add("-L" + folder));
      AtomicFiles.writeScript(
          nvcc,
          script
              .replace("@NVCC@", Shell.quote(toolkit.nvcc().toString()))
              .replace("@HOST_COMPILER@", Shell.quote(tools.hostCompiler().path().toString()))
              .replace("@LIBRARIES@", Shell.join(libraryFlags)));
    } catch (IOException e) {
      throw new CudaException("Cannot write " + root, e);
    }
    return nvcc;
  }

  private Path runtime(ToolCollection tools, Consumer<String> notices) throws CudaException {
    RuntimeRequest request =
        new RuntimeRequest(
            tools.toolkit().includeFolders(),
            tools.hostCompiler().path(),
            machine.cacheFolder().resolve("emulator"),
            installation.javaCommand());
    try {
      return EmulatorRuntime.library(request, notices);
    } catch (EmulatorException e) {
      throw new CudaException(String.valueOf(e.getMessage()));
    }
  }

  private static void link(Path link, Path target) throws IOException {
    try {
      Files.createSymbolicLink(link, target);
    } catch (FileAlreadyExistsException e) {
      // An earlier or a simultaneous build made it, and the folder's name fixes its target.
    }
  }
}
