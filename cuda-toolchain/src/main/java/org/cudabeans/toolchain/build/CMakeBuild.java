package org.cudabeans.toolchain.build;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.advice.FixableException;
import org.cudabeans.toolchain.advice.Remedy;
import org.cudabeans.toolchain.commands.UnitCommand;
import org.cudabeans.toolchain.plan.Plan;
import org.cudabeans.toolchain.project.ProjectFiles;
import org.cudabeans.toolchain.store.CacheKey;

/** Builds a CMake project in the cache, with a build folder for each configuration and target. */
record CMakeBuild(BuildRequest request, String folderName) implements BuildSystem {
  CMakeBuild(BuildRequest request) {
    this(request, "cmake-" + request.options().variant());
  }

  /** In a folder of its own, so that it never meets a build that the user started. */
  @Override
  public List<UnitCommand> commands(Compilers compilers) throws CudaException {
    CMakeBuild aside =
        new CMakeBuild(request, "cmake-editor-" + request.options().configuration().key());
    List<Plan> plans = aside.configure(compilers);
    Steering steering = steering(compilers);
    if (plans.isEmpty()) {
      plans =
          List.of(
              steering.unrecorded(
                  List.of(cmake().toString(), aside.buildFolder().toString()), request.folder()));
    }
    return CommandSearch.succeed(plans, request)
        ? aside.reply().commands(request.folder(), aside.buildFolder(), steering.addedFlags())
        : List.of();
  }

  @Override
  public List<Plan> configure(Compilers compilers) throws CudaException {
    Steering steering = steering(compilers);

    List<String> command =
        new ArrayList<>(
            List.of(
                cmake().toString(),
                "-S",
                request.buildPlace().toString(),
                "-B",
                buildFolder().toString()));
    Optional<String> preset = CMakePresets.choose(request, cmake());
    preset.ifPresent(name -> command.add("--preset=" + name));
    command.addAll(
        List.of(
            "-DCMAKE_BUILD_TYPE=" + request.options().configuration().displayName(),
            "-DCMAKE_CUDA_COMPILER=" + steering.shadow().nvcc(),
            "-DCMAKE_CUDA_HOST_COMPILER=" + compilers.tools().hostCompiler().path()));

    // CMake notices edits to its lists by itself, but not a new compiler, preset or environment.
    CacheKey key = new CacheKey().add(steering.key()).add(command);
    CMakePresets.files(request.folder()).forEach(key::addFile);
    Path configured = buildFolder().resolve("configured-" + key.name());
    if (request.disk().exists(configured)) {
      return List.of();
    }
    preset.ifPresent(name -> request.notices().accept("Using the CMake preset " + name + "."));
    request.disk().delete(List.of(buildFolder()));
    CMakeReply.ask(request.disk(), buildFolder());
    return List.of(
        steering.unrecorded(command, request.buildPlace()),
        new Plan(List.of("touch", configured.toString()), request.buildPlace(), Map.of()));
  }

  @Override
  public List<Plan> build(Compilers compilers) throws CudaException {
    Steering steering = steering(compilers);
    List<Plan> plans = new ArrayList<>();
    if (!steering.isCurrent("cmake")) {
      Steering.ledger(request).restart();
      // Outputs that the lists send into the source tree may be another build folder's.
      Path own = buildFolder();
      for (Path artifact : reply().linkedArtifacts()) {
        if (!artifact.startsWith(own) && request.disk().exists(artifact)) {
          plans.add(
              new Plan(List.of("rm", "-f", artifact.toString()), request.buildPlace(), Map.of()));
        }
      }
    }
    List<String> command = cmakeBuild();
    command.addAll(
        List.of("--parallel", String.valueOf(Runtime.getRuntime().availableProcessors())));
    request
        .program()
        .filter(programs()::containsKey)
        .ifPresent(name -> command.addAll(List.of("--target", name)));
    plans.add(steering.recorded("cmake", command, request.buildPlace(), "", Map.of()));
    return plans;
  }

  @Override
  public List<Plan> clean() throws CudaException {
    List<String> command = new ArrayList<>(List.of("rm", "-rf", buildFolder().toString()));
    Steering.ledger(request).outputs("").forEach(output -> command.add(output.toString()));
    return List.of(new Plan(command, request.buildPlace(), Map.of()));
  }

  @Override
  public Map<String, Path> programs() throws CudaException {
    return reply().executables();
  }

  @Override
  public boolean knowsProgramsAhead() {
    return true;
  }

  @Override
  public boolean isBuilt(Path program, Compilers compilers) throws CudaException {
    return program.startsWith(buildFolder()) || steering(compilers).isCurrent("cmake");
  }

  private List<String> cmakeBuild() throws CudaException {
    return new ArrayList<>(
        List.of(
            cmake().toString(),
            "--build",
            buildFolder().toString(),
            "--config",
            request.options().configuration().displayName()));
  }

  private CMakeReply reply() throws CudaException {
    return CMakeReply.read(
        request.disk(), buildFolder(), request.options().configuration().displayName());
  }

  private Steering steering(Compilers compilers) throws CudaException {
    return new Steering(
        request, compilers, List.of(request.folder().resolve(ProjectFiles.CMAKE_LISTS)), false);
  }

  private Path buildFolder() throws CudaException {
    return request.cacheFolder().resolve(folderName);
  }

  private Path cmake() throws CudaException {
    return request
        .site()
        .program("cmake")
        .orElseThrow(
            () ->
                new FixableException(
                    "This project builds with CMake, which was not found"
                        + request.site().where()
                        + ": install it with \"sudo apt install cmake\".",
                    new Remedy.Command("sudo apt install cmake")));
  }
}
