package org.cudabeans.toolchain.toolkit;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.plan.Outcome;
import org.cudabeans.toolchain.plan.Shell;
import org.cudabeans.toolchain.store.CacheKey;

/** Asks an nvcc where its parts are, since wrappers and conda keep them elsewhere. */
final class ToolkitReader {
  private static final Pattern SETTING = Pattern.compile("(?m)^#\\$ (\\w+)=(.*)$");
  private static final Pattern ARCHITECTURE = Pattern.compile("(?m)^compute_(\\d+)$");

  private final ToolAnswers answers;

  ToolkitReader(ToolAnswers answers) {
    this.answers = answers;
  }

  Toolkit read(Path nvcc, Release release, Path hostCompiler) throws CudaException {
    Outcome dryRun =
        answers.run(
            List.of(
                nvcc.toString(),
                "--dryrun",
                "-ccbin",
                hostCompiler.toString(),
                "-E",
                "-x",
                "cu",
                "/dev/null"));
    Map<String, String> settings = new HashMap<>();
    SETTING
        .matcher(dryRun.output())
        .results()
        .forEach(line -> settings.put(line.group(1), line.group(2)));
    Path bin = Path.of(settings.getOrDefault("_HERE_", nvcc.getParent().toString())).normalize();
    Path root = Path.of(settings.getOrDefault("TOP", bin + "/..")).normalize();
    List<Path> libraries = folders(settings.getOrDefault("LIBRARIES", ""));
    libraries.removeIf(folder -> folder.endsWith("stubs"));
    List<String> list = List.of(nvcc.toString(), "--list-gpu-arch");
    String listed =
        answers
            .remembered(
                new CacheKey().add(list).addFile(bin.resolve("nvcc")), () -> answers.run(list))
            .output();
    return new Toolkit(
        nvcc,
        release,
        bin,
        root,
        folders(
            settings.getOrDefault("INCLUDES", "")
                + " "
                + settings.getOrDefault("SYSTEM_INCLUDES", "")),
        libraries,
        ARCHITECTURE
            .matcher(listed)
            .results()
            .map(found -> Integer.valueOf(found.group(1)))
            .sorted()
            .toList());
  }

  private static List<Path> folders(String flags) throws CudaException {
    List<Path> folders = new ArrayList<>();
    for (String flag : Shell.split(flags)) {
      Path folder = Path.of(flag.replaceFirst("^-[IL]", "")).normalize();
      if (folder.isAbsolute() && Files.isDirectory(folder)) {
        folders.add(folder);
      }
    }
    return folders;
  }
}
