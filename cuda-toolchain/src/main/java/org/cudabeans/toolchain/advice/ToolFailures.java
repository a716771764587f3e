package org.cudabeans.toolchain.advice;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import org.cudabeans.toolchain.device.GpuFit;
import org.cudabeans.toolchain.plan.Shell;
import org.cudabeans.toolchain.toolkit.Toolkit;

/** Explains failures that come from the tools and how a build calls them. */
final class ToolFailures {
  private static final Remedy TOOL_COLLECTIONS = new Remedy.OpenToolCollections();

  /** By library or header: the package on Debian and Ubuntu, then on Fedora. */
  private static final Map<String, List<String>> GRAPHICS_PACKAGES =
      Map.of(
          "glut", List.of("freeglut3-dev", "freeglut-devel"),
          "glew", List.of("libglew-dev", "glew-devel"),
          "glu", List.of("libglu1-mesa-dev", "mesa-libGLU-devel"),
          "gl", List.of("libgl-dev", "mesa-libGL-devel"),
          "glfw", List.of("libglfw3-dev", "glfw-devel"),
          "xi", List.of("libxi-dev", "libXi-devel"),
          "xmu", List.of("libxmu-dev", "libXmu-devel"),
          "x11", List.of("libx11-dev", "libX11-devel"));

  private ToolFailures() {}

  static Advice hostCompilerTooNew(MatchResult found, Circumstances circumstances) {
    String newest = found.group(1);
    return Advice.of(
        ("This nvcc accepts g++ up to %s, and the build gave it a newer one. Install g++-%s, which CudaBeans"
                + " then pairs with it, and remove any -ccbin that the build sets itself.")
            .formatted(newest, newest),
        new Remedy.Command("sudo apt install g++-" + newest));
  }

  static Advice unknownArchitecture(MatchResult found, Circumstances circumstances) {
    int wanted = Integer.parseInt(found.group(1));
    List<Integer> known = circumstances.toolkit().map(Toolkit::architectures).orElse(List.of());
    if (known.isEmpty()) {
      return Advice.of(
          "This nvcc does not know sm_"
              + wanted
              + "; \"nvcc --list-gpu-arch\" lists what it does.");
    }
    Toolkit toolkit = circumstances.toolkit().orElseThrow();
    int newest = known.get(known.size() - 1);
    String range =
        "CUDA %s builds for sm_%s to sm_%s".formatted(toolkit.release(), known.get(0), newest);
    if (wanted > newest) {
      return Advice.of(
          range
              + ", so the toolkit is too old for sm_"
              + wanted
              + ". Use a newer one, or build for compute_"
              + newest
              + ", which newer GPUs also run.",
          TOOL_COLLECTIONS);
    }
    String valid =
        circumstances
            .gpus()
            .get()
            .map(gpus -> GpuFit.architectures(gpus, toolkit))
            .filter(list -> !list.isEmpty())
            .map(list -> list.get(0) + ", this machine's GPU")
            .orElse("sm_" + known.get(0));
    String why =
        wanted < known.get(0)
            ? ", so sm_" + wanted + " is too old for it"
            : ", but has no sm_" + wanted;
    return Advice.of(
        range
            + why
            + ". Replace that architecture with "
            + valid
            + ", or build with --nvcc-flags=-arch=native.",
        RunFailures.BUILD_FOR_THIS_GPU);
  }

  static Advice nvccNotFound(MatchResult found, Circumstances circumstances) {
    return circumstances
        .toolkit()
        .map(
            toolkit ->
                Advice.of(
                    "The build looks for nvcc in a place of its own. This machine's is "
                        + toolkit.nvcc()
                        + ": let the build call plain nvcc, or that path."))
        .orElse(
            Advice.of("No nvcc was found; \"cudabeans setup\" installs one.", TOOL_COLLECTIONS));
  }

  static Advice oldNvcc(MatchResult found, Circumstances circumstances) {
    return Advice.of(
        "An nvcc older than 11.6.2 cannot read the headers of g++ 11. The build called such an nvcc, usually the distribution's in /usr/bin"
            + circumstances.toolkit().map(toolkit -> ", in place of " + toolkit.nvcc()).orElse("")
            + ".",
        TOOL_COLLECTIONS);
  }

  static Advice runtimeNotLinked(MatchResult found, Circumstances circumstances) {
    return Advice.of(
        "The linker was not told where the CUDA runtime is; conda and pip keep it outside lib64. "
            + circumstances
                .toolkit()
                .flatMap(Toolkit::libraryFolder)
                .map(folder -> "Link with nvcc, or add " + Shell.quote("-L" + folder) + ".")
                .orElse("Install the toolkit's runtime libraries (conda: cuda-cudart-dev)."));
  }

  static Advice noMsvc(MatchResult found, Circumstances circumstances) {
    return Advice.of(
        "This is the nvcc of Windows, which needs Visual Studio's \"Desktop development with C++\" and its"
            + " Developer Prompt. Inside WSL 2, install and call the Linux toolkit instead.",
        TOOL_COLLECTIONS);
  }

  static Advice splitPath(MatchResult found, Circumstances circumstances) {
    return Advice.of(
        "nvcc got more than one input with -c. Usually a path with a space was split in two: put quotes around it in the build file"
            + (circumstances.folder().toString().contains(" ")
                ? ", or move the project out of \"" + circumstances.folder() + "\"."
                : "."));
  }

  static Advice graphicsPackage(MatchResult found, Circumstances circumstances) {
    List<String> names =
        Objects.requireNonNull(GRAPHICS_PACKAGES.get(found.group(1).toLowerCase(Locale.ROOT)));
    String command =
        circumstances.machine().program("dnf").isPresent()
            ? "sudo dnf install " + names.get(1)
            : "sudo apt install " + names.get(0);
    return Advice.of(
        "A graphics development package is missing: " + command, new Remedy.Command(command));
  }
}
