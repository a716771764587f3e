package org.cudabeans.toolchain.toolkit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.host.Platform;
import org.cudabeans.toolchain.plan.Outcome;
import org.cudabeans.toolchain.plan.Shell;
import org.cudabeans.toolchain.store.CacheKey;
import org.cudabeans.toolchain.store.Folders;

/** Finds out what an nvcc is and where its parts are. */
final class ToolkitReader {
  private static final Pattern RELEASE =
      Pattern.compile("Cuda compilation tools, release (\\d{1,3})\\.(\\d{1,3})");
  private static final Pattern HEADER_VERSION =
      Pattern.compile("#define\\s+CUDART_VERSION\\s+(\\d{4,6})");
  private static final Pattern SETTING = Pattern.compile("(?m)^#\\$ (\\w+)=(.*)$");
  private static final Pattern ARCHITECTURE = Pattern.compile("(?m)^compute_(\\d{2,4})$");

  private final Machine machine;
  private final ToolAnswers answers;
  private final HostCompilers compilers;

  ToolkitReader(Machine machine, ToolAnswers answers, HostCompilers compilers) {
    this.machine = machine;
    this.answers = answers;
    this.compilers = compilers;
  }

  Toolkit read(Path found) throws CudaException {
    Path nvcc = behindLink(found);
    Map<String, String> settings = settings(nvcc);
    Path bin = binFolder(nvcc, settings);
    List<Path> roots =
        List.of(bin.resolve("..").normalize(), nvcc.resolveSibling("..").normalize());
    List<Path> includes = includeFolders(settings, roots);
    CacheKey key = new CacheKey().addFile(nvcc).addFile(bin.resolve(nvcc.getFileName()));
    Outcome version = answers.remembered(key, List.of(nvcc.toString(), "--version"));
    Release release =
        release(version.output())
            .or(() -> releaseInHeaders(includes))
            .orElseThrow(() -> notNvcc(nvcc, version));
    List<Path> declared = folders(settings.getOrDefault("LIBRARIES", ""));
    List<Integer> architectures = List.of();
    if (release.isSupported()) {
      String listed = answers.remembered(key, List.of(nvcc.toString(), "--list-gpu-arch")).output();
      architectures = architectures(listed);
    }
    return new Toolkit(
        nvcc,
        release,
        bin,
        includes,
        LibraryFolders.byWordSize(declared, roots, release, machine),
        architectures);
  }

  static Optional<Release> release(String versionOutput) {
    return Release.find(RELEASE, versionOutput);
  }

  static List<Integer> architectures(String listing) {
    return ARCHITECTURE
        .matcher(listing)
        .results()
        .map(line -> Integer.valueOf(line.group(1)))
        .sorted()
        .toList();
  }

  /** Called through a link, nvcc looks for its parts beside the link. A link to ccache stays. */
  private static Path behindLink(Path nvcc) throws CudaException {
    try {
      return Files.isSymbolicLink(nvcc) && nvcc.toRealPath().endsWith(nvcc.getFileName())
          ? nvcc.toRealPath()
          : nvcc;
    } catch (IOException e) {
      throw new CudaException("Cannot read " + nvcc, e);
    }
  }

  /** Never remembered: a wrapper may pick another toolkit tomorrow, and the answer takes 10 ms. */
  private Map<String, String> settings(Path nvcc) throws CudaException {
    Map<String, String> settings = new HashMap<>();
    if (machine.platform() != Platform.LINUX) {
      return settings;
    }
    List<String> command =
        new ArrayList<>(List.of(nvcc.toString(), "--dryrun", "-E", "-x", "cu", "/dev/null"));
    if (machine.program("gcc").isEmpty()) {
      compilers.candidates(Folders.parent(nvcc)).stream()
          .findFirst()
          .ifPresent(compiler -> command.addAll(List.of("-ccbin", compiler.toString())));
    }
    SETTING
        .matcher(answers.run(command).output())
        .results()
        .forEach(line -> settings.put(line.group(1), line.group(2)));
    return settings;
  }

  private static Path binFolder(Path nvcc, Map<String, String> settings) throws CudaException {
    String here = settings.get("_HERE_");
    try {
      return Folders.parent((here == null ? nvcc : Path.of(here).resolve("nvcc")).toRealPath());
    } catch (IOException e) {
      throw new CudaException("Cannot read " + nvcc, e);
    }
  }

  private List<Path> includeFolders(Map<String, String> settings, List<Path> roots) {
    List<Path> declared =
        folders(
            settings.getOrDefault("INCLUDES", "")
                + " "
                + settings.getOrDefault("SYSTEM_INCLUDES", ""));
    if (!declared.isEmpty()) {
      return declared;
    }
    // Distributions put the headers where the host compiler looks anyway.
    return roots.stream()
        .flatMap(
            root ->
                Stream.concat(
                    Stream.of(root.resolve("include")),
                    Folders.expand(root, "targets/*/include").stream()))
        .filter(folder -> Files.isRegularFile(folder.resolve("cuda_runtime_api.h")))
        .limit(1)
        .toList();
  }

  /** For an nvcc so old that this system no longer runs it. */
  private static Optional<Release> releaseInHeaders(List<Path> includes) {
    return includes.stream()
        .flatMap(
            folder -> Headers.number(folder.resolve("cuda_runtime_api.h"), HEADER_VERSION).stream())
        .map(Release::ofApiVersion)
        .filter(release -> !release.isSupported())
        .findFirst();
  }

  private static CudaException notNvcc(Path nvcc, Outcome version) {
    String said = version.output().lines().findFirst().orElse("it printed nothing");
    return new CudaException(nvcc + " is not a working nvcc (" + said + ").");
  }

  private static List<Path> folders(String flags) {
    try {
      return Shell.split(flags).stream()
          .map(flag -> Path.of(flag.replaceFirst("^-[IL]", "")).normalize())
          .filter(folder -> folder.isAbsolute() && Files.isDirectory(folder))
          .toList();
    } catch (CudaException | InvalidPathException unreadable) {
      return List.of();
    }
  }
}
