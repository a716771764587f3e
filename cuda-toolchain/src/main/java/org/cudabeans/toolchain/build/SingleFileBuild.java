package org.cudabeans.toolchain.build;

import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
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
import org.cudabeans.toolchain.store.Disk;
import org.cudabeans.toolchain.toolkit.NvccPaths;

/** Builds one .cu file with one call of nvcc, into the cache, so its folder stays as it is. */
final class SingleFileBuild implements BuildSystem {
  private static final int MAX_CACHED_BUILDS = 100;

  private static final Pattern NAMES_MORE_INPUT =
      Pattern.compile("(?i)-l.*|-optf.*|--options-file.*|[^-].*\\.(cu|c|cc|cpp|cxx|o|a|so)");

  private final CudaProject.SingleFile source;
  private final BuildRequest request;
  private final BuildOptions options;

  SingleFileBuild(CudaProject.SingleFile source, BuildRequest request) {
    this.source = source;
    this.request = request;
    options = request.options();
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
    Path named = shown.isAbsolute() ? request.there(shown) : shown;
    List<String> command = command(request.nvcc(compilers), compilers, named);
    Disk disk = request.disk();
    CacheKey key =
        new CacheKey().add(command).add(source.folder()).add(compilers.tools().changeTimes(disk));
    Path started = output().resolve("started-" + key.name());
    if (isCurrent(started)) {
      return List.of();
    }
    disk.useCacheEntry(output(), MAX_CACHED_BUILDS);
    disk.createFolder(output().resolve("bin"));
    disk.delete(disk.list(output(), "started-*"));
    disk.write(started, "");
    // Linked aside and then moved, so that a stopped build never leaves half a program.
    String draft = AtomicFiles.draftFor(dependencies()).toString();
    command.addAll(List.of("-MD", "-MF", dependencies().toString(), "-o", draft));
    return List.of(
        new Plan(command, request.buildPlace(), compilers.environment(request.machine())),
        new Plan(
            List.of("mv", "-f", draft, executable().toString()), request.buildPlace(), Map.of()));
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

  private boolean isCurrent(Path started) throws CudaException {
    // nvcc lists the dependencies of one source only, and no libraries.
    if (options.nvccFlags().stream().anyMatch(NAMES_MORE_INPUT.asMatchPredicate())) {
      return false;
    }
    Map<Path, FileTime> times = request.disk().changeTimes(List.of(executable(), started));
    FileTime built = times.get(executable());
    FileTime start = times.get(started);
    return built != null
        && start != null
        && built.compareTo(start) > 0
        && Depfile.isUnchangedSince(request.disk(), dependencies(), request.buildPlace(), start);
  }

  @Override
  public List<Plan> clean() throws CudaException {
    return List.of(
        new Plan(List.of("rm", "-rf", output().toString()), request.buildPlace(), Map.of()));
  }

  @Override
  public Map<String, Path> programs() throws CudaException {
    return Map.of(source.name(), executable());
  }

  private Path executable() throws CudaException {
    return output().resolve("bin").resolve(source.name());
  }

  private Path dependencies() throws CudaException {
    return output().resolve("dependencies.d");
  }

  private Path output() throws CudaException {
    String key = new CacheKey().add(source.file()).add(options.variant()).name();
    return request.site().cacheFolder().resolve("single-files").resolve(key);
  }
}
