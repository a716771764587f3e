package org.cudabeans.toolchain.build;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.plan.Plan;
import org.cudabeans.toolchain.project.Configuration;
import org.cudabeans.toolchain.project.CudaProject;
import org.cudabeans.toolchain.store.AtomicFiles;
import org.cudabeans.toolchain.store.CacheKey;
import org.cudabeans.toolchain.store.Folders;
import org.cudabeans.toolchain.toolkit.NvccPaths;

/** Builds one .cu file with one call of nvcc, into the cache, so its folder stays as it is. */
final class SingleFileBuild implements BuildSystem {
  private static final int MAX_CACHED_BUILDS = 100;

  private static final Pattern NAMES_MORE_INPUT =
      Pattern.compile("(?i)-l.*|-optf.*|--options-file.*|[^-].*\\.(cu|c|cc|cpp|cxx|o|a|so)");

  private final CudaProject.SingleFile source;
  private final BuildRequest request;
  private final BuildOptions options;
  private final Path output;

  SingleFileBuild(CudaProject.SingleFile source, BuildRequest request) {
    this.source = source;
    this.request = request;
    options = request.options();
    String key = new CacheKey().add(source.file()).add(options.variant()).name();
    output = request.machine().cacheFolder().resolve("single-files").resolve(key);
  }

  @Override
  public List<Plan> build(Compilers compilers) throws CudaException {
    Path shown =
        source.file().startsWith(source.folder())
            ? source.folder().relativize(source.file())
            : source.file();
    Optional<String> problem =
        NvccPaths.folderProblem(source.file()).or(() -> NvccPaths.sourceProblem(shown));
    if (problem.isPresent()) {
      throw new CudaException(problem.get());
    }
    Path nvcc = request.nvcc(compilers);
    List<String> command = command(nvcc, compilers, shown);
    CacheKey key = new CacheKey().add(command).add(source.folder());
    compilers.tools().toolkit().addTo(key).addFile(compilers.tools().hostCompiler().path());
    Path started = output.resolve("started-" + key.name());
    try {
      if (isCurrent(started)) {
        return List.of();
      }
      Files.createDirectories(output.resolve("bin"));
      for (Path earlier : Folders.list(output, "started-*")) {
        Files.deleteIfExists(earlier);
      }
      Files.writeString(started, "");
      Folders.keepNewest(Folders.parent(output), MAX_CACHED_BUILDS);
    } catch (IOException e) {
      throw new CudaException("Cannot use the cache in " + output, e);
    }
    // Linked aside and then moved, so that a stopped build never leaves half a program.
    String draft = AtomicFiles.draftFor(dependencies()).toString();
    command.addAll(List.of("-MD", "-MF", dependencies().toString(), "-o", draft));
    return List.of(
        new Plan(command, source.folder(), compilers.environment(request.machine())),
        new Plan(List.of("mv", "-f", draft, executable().toString()), source.folder(), Map.of()));
  }

  private List<String> command(Path nvcc, Compilers compilers, Path shown) throws CudaException {
    List<String> command = new ArrayList<>(List.of(nvcc.toString()));
    if (options.nvccFlags().stream()
        .noneMatch(flag -> flag.matches("(-ccbin|--compiler-bindir)(=.*)?"))) {
      command.addAll(List.of("-ccbin", compilers.tools().hostCompiler().path().toString()));
    }
    if (options.configuration() == Configuration.DEBUG) {
      command.addAll(List.of("-g", "-G"));
    } else if (options.nvccFlags().stream().noneMatch(flag -> flag.matches("-O\\d?|-G"))) {
      command.addAll(List.of("-O2", "-lineinfo", "-Xcompiler=-g1"));
    }
    if (!request.flagsNameArchitecture()) {
      for (String architecture : compilers.architectures()) {
        String virtual = architecture.replace("sm_", "compute_");
        command.add("-gencode=arch=%s,code=%s".formatted(virtual, architecture));
      }
    }
    if (!shown.toString().endsWith(".cu")) {
      command.addAll(List.of("-x", "cu"));
    }
    command.add(shown.toString().startsWith("-") ? "./" + shown : shown.toString());
    command.addAll(options.nvccFlags());
    return command;
  }

  private boolean isCurrent(Path started) throws IOException {
    // nvcc lists the dependencies of one source only, and no libraries.
    if (options.nvccFlags().stream().anyMatch(NAMES_MORE_INPUT.asMatchPredicate())) {
      return false;
    }
    return Files.exists(executable())
        && Depfile.isUnchangedSince(dependencies(), source.folder(), started)
        && Folders.changeTime(executable()).compareTo(Files.getLastModifiedTime(started)) > 0;
  }

  @Override
  public List<Plan> clean() {
    return List.of(new Plan(List.of("rm", "-rf", output.toString()), source.folder(), Map.of()));
  }

  @Override
  public Map<String, Path> programs() {
    return Map.of(source.name(), executable());
  }

  private Path executable() {
    return output.resolve("bin").resolve(source.name());
  }

  private Path dependencies() {
    return output.resolve("dependencies.d");
  }
}
