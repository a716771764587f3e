package org.cudabeans.emulator.runtime;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.cudabeans.emulator.EmulatorException;
import org.cudabeans.emulator.RuntimeRequest;

/** Compiles and links the runtime in a scratch folder. */
final class RuntimeBuild {
  static final List<String> FLAGS =
      List.of(
          "-std=c++17",
          "-fPIC",
          "-pthread",
          "-pipe",
          "-fno-strict-aliasing",
          "-fvisibility-inlines-hidden",
          "-fno-semantic-interposition",
          "-I.");

  /** The program that compiles kernels in the background. It lies beside the library. */
  static final String HELPER = "compile-for-warps";

  private static final String SUFFIX = ".cpp";

  /** These run for each thread or access. Optimising the rest would only delay the first run. */
  private static final Map<String, String> HOT_UNITS = Map.of("executor", "-O2", "checks", "-O1");

  private final RuntimeRequest request;
  private final Path scratch;

  RuntimeBuild(RuntimeRequest request, Path scratch) {
    this.request = request;
    this.scratch = scratch;
  }

  /** Returns the new library, which knows {@code finalPath} as its name. */
  Path build(Map<String, String> sources, Path finalPath) throws IOException, EmulatorException {
    // Each folder is one unit: parsing the standard headers once for each file would double the
    // time.
    Map<String, String> units = new TreeMap<>();
    for (Map.Entry<String, String> source : sources.entrySet()) {
      String path = source.getKey();
      Files.createDirectories(scratch.resolve(path).getParent());
      Files.writeString(scratch.resolve(path), source.getValue());
      if (path.endsWith(SUFFIX)) {
        units.merge(
            path.substring(0, path.indexOf('/')), "#include \"" + path + "\"\n", String::concat);
      }
    }
    Map<String, List<String>> compilations = new TreeMap<>();
    List<String> link = new ArrayList<>(List.of("-shared", "-pthread", "-o", "runtime.so"));
    for (Map.Entry<String, String> unit : units.entrySet()) {
      Files.writeString(scratch.resolve(unit.getKey() + SUFFIX), unit.getValue());
      compilations.put(unit.getKey(), compilation(unit.getKey()));
      if (!unit.getKey().equals("helper")) {
        link.add(unit.getKey() + ".o");
      }
    }
    runTogether(compilations);
    link.addAll(List.of("-ldl", "-Wl,--version-script=exports.map,-z,defs,-z,nodelete"));

    link.addAll(List.of("-Xlinker", "-soname", "-Xlinker", finalPath.toString()));
    runTogether(Map.of("link", link));
    runTogether(Map.of("helper", List.of("-o", HELPER, "helper.o", "runtime.so")));
    return scratch.resolve("runtime.so");
  }

  private List<String> compilation(String unit) {
    List<String> arguments = new ArrayList<>(FLAGS);
    arguments.add(HOT_UNITS.getOrDefault(unit, "-Og"));
    // The executor switches stacks, which a hardware shadow stack would take for an attack.
    arguments.add("-fcf-protection=none");
    for (Path folder : request.cudaIncludeFolders()) {
      arguments.add("-I" + folder.toAbsolutePath());
    }
    arguments.addAll(List.of("-c", unit + SUFFIX));
    return arguments;
  }

  private void runTogether(Map<String, List<String>> jobs) throws IOException, EmulatorException {
    Map<Path, Process> running = new LinkedHashMap<>();
    try {
      for (Map.Entry<String, List<String>> job : jobs.entrySet()) {
        Path log = scratch.resolve(job.getKey() + ".log");
        ProcessBuilder builder =
            new ProcessBuilder(request.hostCompiler().toAbsolutePath().toString());
        builder.command().addAll(job.getValue());
        builder.environment().put("LC_ALL", "C");
        running.put(
            log,
            builder
                .directory(scratch.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start());
      }
      for (Map.Entry<Path, Process> job : running.entrySet()) {
        if (job.getValue().waitFor() != 0) {
          throw new EmulatorException(
              request.hostCompiler()
                  + " could not build the emulator's runtime: "
                  + cause(job.getKey()));
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new EmulatorException("The build of the emulator's runtime was stopped.", e);
    } finally {
      for (Process process : running.values()) {
        process.descendants().forEach(ProcessHandle::destroy);
        process.destroy();
      }
    }
  }

  private static String cause(Path log) throws IOException {
    List<String> lines =
        new String(Files.readAllBytes(log), StandardCharsets.UTF_8).lines().toList();
    return lines.stream()
        .filter(line -> line.contains("error:") || line.contains("undefined"))
        .findFirst()
        .orElse(lines.isEmpty() ? "it gave no reason." : lines.get(0));
  }
}
