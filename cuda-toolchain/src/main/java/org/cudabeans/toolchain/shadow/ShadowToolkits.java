package org.cudabeans.toolchain.shadow;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.cudabeans.emulator.EmulatorException;
import org.cudabeans.emulator.EmulatorRuntime;
import org.cudabeans.emulator.RuntimeRequest;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.host.Installation;
import org.cudabeans.toolchain.host.Resources;
import org.cudabeans.toolchain.plan.Shell;
import org.cudabeans.toolchain.project.Target;
import org.cudabeans.toolchain.site.Site;
import org.cudabeans.toolchain.store.CacheKey;
import org.cudabeans.toolchain.store.Disk;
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

  private final Site site;
  private final Installation installation;

  public ShadowToolkits(Site site, Installation installation) {
    this.site = site;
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
    Disk disk = site.disk();
    CacheKey key = new CacheKey().add(tools.changeTimes(disk)).add(emulator).add(bridged);
    RESOURCES.forEach(name -> key.add(resource(name)));
    Shadow shadow =
        new Shadow(site.cacheFolder().resolve("shadow-toolkits").resolve(key.name()), tools);
    if (!disk.exists(shadow.nvcc())) {
      disk.useCacheEntry(shadow.root(), MAX_SHADOWS);
      create(shadow, emulator, bridged);
    }
    return shadow;
  }

  /** Every step may be repeated, and nvcc comes last, so a kill or a second build does no harm. */
  private void create(Shadow shadow, Optional<Path> emulator, boolean bridged)
      throws CudaException {
    Disk disk = site.disk();
    Path root = shadow.root();
    Toolkit toolkit = shadow.tools().toolkit();
    linkEntries(
        toolkit.binFolder(),
        root.resolve("bin"),
        "{cu*,nv?*,*sanitizer,ptxas,fatbinary,bin2c,crt}",
        name -> !name.startsWith("nvcc"));
    disk.link(
        Map.of(
            root.resolve("nvvm"),
            toolkit.root().resolve("nvvm"),
            root.resolve("lib"),
            Path.of("lib64")));
    createIncludes(root.resolve("include"), toolkit, bridged);
    createLibraries(root.resolve("lib64"), toolkit, emulator);
    for (String tool : List.of("as", "ld", "ld.bfd", "ld.gold", "ld.lld", "ld.mold")) {
      disk.writeScript(root.resolve("binutils").resolve(tool), resource("binutils"));
    }
    disk.writeScript(root.resolve("build-in-place"), resource("build-in-place"));
    disk.write(
        root.resolve("settings"),
        "nvcc=%s\nhost_compiler=%s\nemulator=%s\nbridged=%s\nlibrary_flags=(%s)\n"
            .formatted(
                Shell.quote(toolkit.nvcc().toString()),
                Shell.quote(shadow.tools().hostCompiler().path().toString()),
                Shell.quote(emulator.map(Path::toString).orElse("")),
                bridged ? "yes" : "",
                Shell.join(
                    List.of("-L" + root.resolve("lib64"), "-L" + root.resolve("lib64/stubs")))));
    disk.writeScript(shadow.nvcc(), resource("nvcc"));
  }

  private void createIncludes(Path folder, Toolkit toolkit, boolean bridged) throws CudaException {
    Disk disk = site.disk();
    List<Path> candidates =
        toolkit.includeFolders().stream()
            .map(headers -> headers.resolve("cuda_runtime_api.h"))
            .toList();
    Optional<Path> api =
        candidates.stream().filter(disk.changeTimes(candidates)::containsKey).findFirst();
    if (api.isEmpty()) {
      return;
    }
    Path real = Folders.parent(api.get());
    // A distribution's headers lie among the system's, which must keep their place in the search.
    boolean shared = disk.exists(real.resolve("stdio.h"));
    if (!bridged && !shared) {
      disk.link(Map.of(folder, real));
      return;
    }
    Set<String> replaced = bridged ? Set.of("cuda_runtime_api.h", "cufft.h") : Set.of();
    linkEntries(real, folder, shared ? CUDA_FILES : "*", name -> !replaced.contains(name));
    if (bridged) {
      disk.link(Map.of(folder.resolve("real_cuda_runtime_api.h"), api.get()));
      disk.write(
          folder.resolve("cuda_runtime_api.h"),
          "#include \"real_cuda_runtime_api.h\"\n#include \"classic_runtime.h\"\n");
      disk.write(folder.resolve("classic_runtime.h"), resource("classic_runtime.h"));
      disk.write(folder.resolve("cufft.h"), resource("classic_cufft.h"));
    }
  }

  private void createLibraries(Path folder, Toolkit toolkit, Optional<Path> emulator)
      throws CudaException {
    Disk disk = site.disk();
    disk.createFolder(folder);
    if (emulator.isPresent()) {
      for (String name : List.of("libcudart.so", "libcudartemu.so", "libcuda.so")) {
        disk.link(Map.of(folder.resolve(name), emulator.get()));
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
      for (Path versioned : disk.list(real, "libcudart.so.*")) {
        disk.link(Map.of(folder.resolve("libcudart.so"), versioned));
      }
    }
  }

  private void linkEntries(Path from, Path to, String glob, Predicate<String> wanted)
      throws CudaException {
    Map<Path, Path> links = new HashMap<>();
    for (Path entry : site.disk().list(from, glob)) {
      String name = entry.getFileName().toString();
      if (wanted.test(name)) {
        links.put(to.resolve(name), entry);
      }
    }
    site.disk().link(links);
  }

  private Path runtime(ToolCollection tools, Consumer<String> notices) throws CudaException {
    RuntimeRequest request =
        new RuntimeRequest(
            tools.toolkit().includeFolders(),
            tools.hostCompiler().path(),
            site.machine().cacheFolder().resolve("emulator"),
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
