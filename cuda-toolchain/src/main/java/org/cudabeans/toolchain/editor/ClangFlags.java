package org.cudabeans.toolchain.editor;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.cudabeans.toolchain.commands.NvccLists;
import org.cudabeans.toolchain.commands.UnitCommand;
import org.cudabeans.toolchain.project.ProjectFiles;
import org.cudabeans.toolchain.shadow.Shadow;

/** Translates nvcc's flags for clangd, which rejects most of them. */
final class ClangFlags {
  private static final int DEFAULT_ARCHITECTURE = 80;
  private static final int NEWEST_THAT_CLANGD_PARSES = 90;

  private final Shadow shadow;
  private final Path shims;
  private final List<String> system = new ArrayList<>();

  /**
   * {@code shims} holds our own headers, and empty ones that clang includes and today's toolkits
   * lack.
   */
  ClangFlags(Shadow shadow, Path shims, Optional<Path> gccFolder) {
    this.shadow = shadow;
    this.shims = shims;
    Path include = shadow.root().resolve("include");
    system.addAll(
        List.of(
            "-isystem",
            include.toString(),
            "-isystem",
            include.resolve("cccl").toString(),
            "-idirafter",
            shims.toString()));
    // Left alone, clang takes the newest gcc's headers, even if its C++ part is not installed.
    gccFolder.ifPresent(
        folder ->
            system.addAll(
                List.of(
                    "--gcc-install-dir=" + folder,
                    "-idirafter",
                    folder.resolve("include").toString())));
  }

  List<String> arguments(UnitCommand unit) {
    boolean plainC = !unit.cuda() && ProjectFiles.extension(unit.file()).equals("c");
    // clang's usual 20 errors are too few, and one missing brace can cause tens of thousands.
    List<String> arguments =
        new ArrayList<>(
            List.of(
                plainC ? "clang" : "clang++", "-ferror-limit=500", "-Wno-unknown-warning-option"));
    // gcc's omp.h gives this attribute arguments, which clang does not take.
    arguments.add("-D__malloc__(...)=__malloc__");
    if (unit.cuda()) {
      arguments.addAll(cuda(unit));
    } else {
      arguments.add(plainC ? "-xc" : "-xc++");
    }
    if (!ProjectFiles.isUnit(unit.file())) {
      arguments.addAll(
          List.of(
              "-Wno-pragma-once-outside-header",
              "-Wno-unused-function",
              "-Wno-unused-const-variable"));
    }
    if (!plainC) {
      arguments.add("-std=gnu++17");
    }
    for (String flag : unit.flags()) {
      arguments.addAll(
          flag.startsWith("-std=") && flag.contains("++") == plainC ? List.of() : translate(flag));
    }
    arguments.addAll(system);
    arguments.addAll(List.of("-c", unit.file().toString()));
    return arguments;
  }

  /**
   * The device side is parsed, so code under __CUDA_ARCH__ is live. Host functions are checked too.
   */
  private List<String> cuda(UnitCommand unit) {
    int architecture =
        unit.architectures().stream()
            .filter(number -> number >= 75)
            .min(Comparator.naturalOrder())
            .map(number -> number == 88 ? 87 : Math.min(number, NEWEST_THAT_CLANGD_PARSES))
            .orElse(DEFAULT_ARCHITECTURE);
    List<String> flags =
        new ArrayList<>(
            List.of(
                "-xcuda",
                "--cuda-device-only",
                "--cuda-gpu-arch=sm_" + architecture,
                "--cuda-path=" + shadow.root(),
                "-nocudalib",
                "-Wno-unknown-cuda-version",
                "-fgpu-rdc",
                // Without its device library clang assumes CUDA 9's way of launching.
                "-Xclang",
                "-target-sdk-version=12.0",
                "-include",
                shims.resolve("like_nvcc.h").toString()));
    Path bridge = shadow.root().resolve("include/classic_runtime.h");
    if (Files.exists(bridge)) {
      flags.addAll(List.of("-include", bridge.toString()));
    }
    return flags;
  }

  private static List<String> translate(String flag) {
    String[] parts = flag.split("=", 2);
    if (flag.startsWith("-D") || flag.startsWith("-U")) {
      return List.of(flag.substring(0, 2) + String.join(",", NvccLists.split(flag.substring(2))));
    }
    return switch (parts[0].replaceFirst("^--", "-")) {
      case "-I", "-isystem", "-include" ->
          List.of(parts[0], String.join(",", NvccLists.split(parts[1])));
      case "-std" -> List.of("-std=" + parts[1].replaceFirst("^c", "gnu"));
      case "-Xcompiler" ->
          parts[1].startsWith("-m")
              ? List.of()
              : List.of(parts[1].replace("-fopenmp", "-D_OPENMP=201511"));
      case "-extended-lambda", "-expt-extended-lambda" -> List.of("-D__CUDACC_EXTENDED_LAMBDA__");
      case "-expt-relaxed-constexpr" -> List.of("-D__CUDACC_RELAXED_CONSTEXPR__");
      case "-G" -> List.of("-D__CUDACC_DEBUG__");
      default -> List.of();
    };
  }
}
