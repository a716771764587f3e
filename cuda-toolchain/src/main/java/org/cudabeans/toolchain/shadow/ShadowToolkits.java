package org.cudabeans.toolchain.shadow;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.cudabeans.emulator.EmulatorException;
import org.cudabeans.emulator.EmulatorRuntime;
import org.cudabeans.emulator.RuntimeRequest;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.host.Installation;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.host.PlainCache;
import org.cudabeans.toolchain.host.Resources;
import org.cudabeans.toolchain.plan.Shell;
import org.cudabeans.toolchain.project.Target;
import org.cudabeans.toolchain.store.AtomicFiles;
import org.cudabeans.toolchain.store.CacheKey;
import org.cudabeans.toolchain.store.Folders;
import org.cudabeans.toolchain.toolkit.ToolCollection;
import org.cudabeans.toolchain.toolkit.Toolkit;

/**
 * Makes shadow toolkits: links to a real one, with scripts in place of nvcc, as and ld. For emu=1
 * the emulator's runtime stands under the names of NVIDIA's.
 */
public final class ShadowToolkits {
  private static final int MAX_SHADOWS = 40;
  private static final List<String> RESOURCES =
      List.of("nvcc", "binutils", "build-in-place", "classic_runtime.h", "classic_cufft.h");
  private static final String CUDA_FILES =
      "{cu*,*cuda*,nv*,npp*,libcu*,libnv*,libnpp*,crt,cccl,thrust,*_types.h,*_functions.h*,*_intrinsics.h*,"
          + "cooperative_groups*,channel_descriptor.h,device_*,host_*,mma.h,math_constants.h,stubs}";

  private final Machine machine;
  private final Installation installation;

  public ShadowToolkits(Machine machine, Installation installation) {
    this.machine = machine;
    this.installation = installation;
  }

  /**
   * The first call for emu=1 compiles the runtime.
   *
   * @param bridged whether to supply what the classic SDK needs and today's toolkits lack
   */
  public Shadow prepare(
      ToolCollection tools, Target target, boolean bridged, Consumer<String> notices)
      throws CudaException {
    Optional<Path> emulator =
        target == Target.EMULATOR ? Optional.of(runtime(tools, notices)) : Optional.empty();
    CacheKey key =
        tools
            .toolkit()
            .addTo(new CacheKey())
            .add(tools.hostCompiler().path())
            .add(emulator)
            .add(bridged);
    // Libraries and headers come and go with the toolkit's optional packages.
    tools.toolkit().libraryFolder().ifPresent(key::addFile);
    RESOURCES.forEach(name -> key.add(resource(name)));
    Path shadows = PlainCache.of(machine).resolve("shadow-toolkits");
    Shadow shadow = new Shadow(shadows.resolve(key.name()), tools);
    try {
      if (!Files.exists(shadow.nvcc())) {
        create(shadow, emulator, bridged);
        Folders.keepNewest(shadows, MAX_SHADOWS);
      }
    } catch (IOException e) {
      throw new CudaException("Cannot write " + shadow.root(), e);
    }
    return shadow;
  }

  /** Every step may be repeated, and nvcc comes last, so a kill or a second build does no harm. */
  private static void create(Shadow shadow, Optional<Path> emulator, boolean bridged)
      throws IOException {
    Path root = shadow.root();
    Toolkit toolkit = shadow.tools().toolkit();
    linkEntries(
        toolkit.binFolder(),
        root.resolve("bin"),
        "{cu*,nv?*,*sanitizer,ptxas,fatbinary,bin2c,crt}",
        name -> !name.startsWith("nvcc"));
    Folders.link(root.resolve("nvvm"), toolkit.root().resolve("nvvm"));
    createIncludes(root.resolve("include"), toolkit, bridged);
    createLibraries(root.resolve("lib64"), toolkit, emulator);
    Folders.link(root.resolve("lib"), Path.of("lib64"));
    for (String tool : List.of("as", "ld", "ld.bfd", "ld.gold", "ld.lld", "ld.mold")) {
      AtomicFiles.writeScript(root.resolve("binutils").resolve(tool), resource("binutils"));
    }
    AtomicFiles.writeScript(root.resolve("build-in-place"), resource("build-in-place"));
    AtomicFiles.write(
        root.resolve("settings"),
        "nvcc=%s\nhost_compiler=%s\nemulator=%s\nbridged=%s\nlibrary_flags=(%s)\n"
            .formatted(
                Shell.quote(toolkit.nvcc().toString()),
                Shell.quote(shadow.tools().hostCompiler().path().toString()),
                Shell.quote(emulator.map(Path::toString).orElse("")),
                bridged ? "yes" : "",
                Shell.join(
                    List.of("-L" + root.resolve("lib64"), "-L" + root.resolve("lib64/stubs")))));
    AtomicFiles.writeScript(shadow.nvcc(), resource("nvcc"));
  }

  private static void createIncludes(Path folder, Toolkit toolkit, boolean bridged)
      throws IOException {
    Optional<Path> api = toolkit.header("cuda_runtime_api.h");
    if (api.isEmpty()) {
      return;
    }
    Path real = Folders.parent(api.get());
    // A distribution's headers lie among the system's, which must keep their place in the search.
    boolean shared = Files.exists(real.resolve("stdio.h"));
    if (!bridged && !shared) {
      Folders.link(folder, real);
      return;
    }
    Set<String> replaced = bridged ? Set.of("cuda_runtime_api.h", "cufft.h") : Set.of();
    linkEntries(real, folder, shared ? CUDA_FILES : "*", name -> !replaced.contains(name));
    if (bridged) {
      Folders.link(folder.resolve("real_cuda_runtime_api.h"), api.get());
      AtomicFiles.write(
          folder.resolve("cuda_runtime_api.h"),
          "#include \"real_cuda_runtime_api.h\"\n#include \"classic_runtime.h\"\n");
      AtomicFiles.write(folder.resolve("classic_runtime.h"), resource("classic_runtime.h"));
      AtomicFiles.write(folder.resolve("cufft.h"), resource("classic_cufft.h"));
    }
  }

  private static void createLibraries(Path folder, Toolkit toolkit, Optional<Path> emulator)
      throws IOException {
    Folders.create(folder);
    if (emulator.isPresent()) {
      for (String name : List.of("libcudart.so", "libcudartemu.so", "libcuda.so")) {
        Folders.link(folder.resolve(name), emulator.get());
      }
    }
    if (toolkit.libraryFolder().isPresent()) {
      Path real = toolkit.libraryFolder().get();
      linkEntries(
          real,
          folder,
          CUDA_FILES,
          name -> emulator.isEmpty() || !name.matches("libcuda(rt)?\\.so.*"));
      // pip wheels have only the versioned name.
      for (Path versioned : Folders.list(real, "libcudart.so.*")) {
        Folders.link(folder.resolve("libcudart.so"), versioned);
      }
    }
  }

  private static void linkEntries(Path from, Path to, String glob, Predicate<String> wanted)
      throws IOException {
    Folders.create(to);
    for (Path entry : Folders.list(from, glob)) {
      String name = entry.getFileName().toString();
      if (wanted.test(name)) {
        Folders.link(to.resolve(name), entry);
      }
    }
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

  /** One of the scripts or headers that shadows are made of. */
  public static String resource(String name) {
    return Resources.text(ShadowToolkits.class, name);
  }
}
