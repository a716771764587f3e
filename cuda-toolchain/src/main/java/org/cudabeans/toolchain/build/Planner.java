package org.cudabeans.toolchain.build;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.advice.Advisor;
import org.cudabeans.toolchain.advice.Circumstances;
import org.cudabeans.toolchain.advice.FixableException;
import org.cudabeans.toolchain.advice.Remedy;
import org.cudabeans.toolchain.checks.CheckedRun;
import org.cudabeans.toolchain.debug.DebugLaunch;
import org.cudabeans.toolchain.device.GpuFit;
import org.cudabeans.toolchain.device.GpuReport;
import org.cudabeans.toolchain.diagnostics.BuildOutput;
import org.cudabeans.toolchain.plan.Plan;
import org.cudabeans.toolchain.project.ClassicSdk;
import org.cudabeans.toolchain.project.Configured;
import org.cudabeans.toolchain.project.CudaProject;
import org.cudabeans.toolchain.project.ProjectKind;
import org.cudabeans.toolchain.project.Setting;
import org.cudabeans.toolchain.run.RunEnvironment;
import org.cudabeans.toolchain.site.Site;
import org.cudabeans.toolchain.toolkit.NvccPaths;
import org.cudabeans.toolchain.toolkit.ToolChoice;
import org.cudabeans.toolchain.toolkit.ToolCollection;
import org.cudabeans.toolchain.toolkit.Toolkit;
import org.jspecify.annotations.Nullable;

/**
 * Plans one action on one project. Callers execute each list of plans in order, and stop at the
 * first that fails. Every method may block, so none belongs on the event thread.
 *
 * <p>To build: execute {@link #configure}, then {@link #build}. To run: {@link #checkRunnable},
 * execute {@link #configure}, then {@link #buildToRun}, then {@link #run}.
 */
public final class Planner {
  private final BuildRequest request;
  private final BuildSystem buildSystem;
  private @Nullable ToolCollection tools;

  /** Slow one-off work, and what was done to make a project build, is told to {@code notices}. */
  public Planner(
      Workbench workbench,
      Site site,
      CudaProject project,
      BuildOptions options,
      Consumer<String> notices)
      throws CudaException {
    request =
        new BuildRequest(
            workbench,
            site,
            project,
            options,
            project.configured(options.configuration()),
            notices);
    buildSystem = buildSystem(request);
  }

  static BuildSystem buildSystem(BuildRequest request) {
    if (request.project() instanceof CudaProject.SingleFile file) {
      return new SingleFileBuild(file, request);
    }
    if (Stream.of(Setting.BUILD_COMMAND, Setting.BUILD_FOLDER)
        .anyMatch(request.settings().values()::containsKey)) {
      return new MakeBuild(
          request,
          ClassicSdk.of(request.settings().path(Setting.BUILD_FOLDER).orElse(request.folder())));
    }
    return switch (ProjectKind.of(request.folder())) {
      case GENERATED -> new CommonMkBuild(request);
      case MAKE, CLASSIC_SDK -> new MakeBuild(request, ClassicSdk.of(request.folder()));
      case CMAKE -> new CMakeBuild(request);
      case SOURCES -> new SourcesBuild(request);
    };
  }

  public BuildOptions options() {
    return request.options();
  }

  public CudaProject project() {
    return request.project();
  }

  public Configured settings() {
    return request.settings();
  }

  public Site site() {
    return request.site();
  }

  /** What the settings add to a call of nvcc that also links. */
  public List<String> flagsOfSettings() throws CudaException {
    Configured there = request.settingsThere();
    return Stream.concat(there.nvccFlags().stream(), there.libraryFlags().stream()).toList();
  }

  /**
   * Throws {@link NoUsableGpuException} if the target is this machine's GPU and none can be used.
   */
  public void checkRunnable() throws CudaException {
    admit();
    if (options().isEmulated() || obstacle().isEmpty()) {
      return;
    }
    if (site().host().isPresent()) {
      // What a login sees need not be what the program gets, so the program has the last word.
      obstacle()
          .filter(none -> none.reason() != GpuReport.Reason.BEHIND_QUEUE)
          .ifPresent(
              none ->
                  request
                      .notices()
                      .accept(
                          "No GPU can be used"
                              + site().where()
                              + ": "
                              + none.cause()
                              + ". "
                              + none.remedy()));
      return;
    }
    // The user may have mended the driver since it was last asked.
    request.workbench().gpus().recheck();
    Optional<GpuReport.Unavailable> obstacle = obstacle();
    if (obstacle.isPresent()) {
      throw new NoUsableGpuException(obstacle.get());
    }
  }

  /** What must have run before a build can be planned, such as CMake. Usually nothing. */
  public List<Plan> configure() throws CudaException {
    admit();
    return buildSystem.configure(compilers());
  }

  public List<Plan> build() throws CudaException {
    admit();
    return buildSystem.build(compilers());
  }

  /**
   * Like {@link #build}, but asks for a choice among programs before building them all, and honours
   * "build first". Even with that off, a program that was built for other options is never run.
   */
  public List<Plan> buildToRun() throws CudaException {
    Optional<Path> program =
        buildSystem.knowsProgramsAhead() && programs().size() > 1
            ? Optional.of(program())
            : ifKnown(this::program);
    boolean built =
        !settings().flag(Setting.BUILD_FIRST, true)
            && program.isPresent()
            && isBuilt(program.get());
    return built ? List.of() : build();
  }

  private boolean isBuilt(Path program) throws CudaException {
    return request.disk().isProgram(program) && buildSystem.isBuilt(program, compilers());
  }

  /** Removes what {@link #build} made for these options. Needs no toolkit. */
  public List<Plan> clean() throws CudaException {
    admit();
    return buildSystem.clean();
  }

  /**
   * Call after the build has succeeded, since the build says which programs it made.
   *
   * @param arguments in place of the project's own, unless there are none
   */
  public Plan run(List<String> arguments) throws CudaException {
    Path program = program();
    if (!isBuilt(program)) {
      throw new CudaException(
          request.disk().exists(program)
              ? "The build did not make "
                  + program
                  + " again, so it may be from another mode: Clean and build it."
              : "The build did not make " + program + ".");
    }
    List<String> command = new ArrayList<>(List.of(program.toString()));
    command.addAll(arguments.isEmpty() ? settings().words(Setting.ARGUMENTS) : arguments);
    Path folder = request.settingsThere().path(Setting.RUN_FOLDER).orElse(request.buildPlace());
    if (!request.disk().exists(folder)) {
      throw new CudaException(
          "The run's working folder " + folder + " does not exist" + site().where() + ".");
    }
    Plan plan = new Plan(command, folder, runEnvironment());
    return plan.with(
        RunEnvironment.expand(
            settings().text(Setting.ENVIRONMENT).orElse(""),
            request.machine().environmentFor(plan)));
  }

  /** Like {@link #run}, with checks. */
  public CheckedRun check(List<String> arguments) throws CudaException {
    return options().isEmulated()
        ? CheckedRun.emulated(run(arguments), site())
        : CheckedRun.onGpu(run(arguments), site(), tools().toolkit());
  }

  /**
   * Like {@link #run}, under the debugger. Only the emulator can stop at findings of the checks.
   */
  public DebugLaunch debug(List<String> arguments, boolean checked) throws CudaException {
    if (options().isEmulated()) {
      return DebugLaunch.emulated(run(arguments), site(), checked);
    }
    if (checked) {
      throw new CudaException(
          "Debugging with checks needs emu=1. On a GPU, run with checks, or debug without.");
    }
    return DebugLaunch.onGpu(run(arguments), site(), tools().toolkit());
  }

  /** What a run gets from its tools and GPU, before the project's own variables. Runs nvcc. */
  public Map<String, String> runEnvironment() throws CudaException {
    Map<String, String> environment = tools().toolkit().environment(request.machine());
    return options().isEmulated() ? environment : placement().addedTo(environment);
  }

  /** The names of the programs that are known so far. Runs nothing. */
  public Set<String> programs() throws CudaException {
    return buildSystem.programs().keySet();
  }

  private Path program() throws CudaException {
    Optional<Path> result =
        request
            .settingsThere()
            .path(Setting.BUILD_RESULT)
            .filter(any -> options().program().isEmpty());
    if (result.isPresent()) {
      return result.get();
    }
    Map<String, Path> programs = buildSystem.programs();
    Optional<Path> named = request.program().map(programs::get);
    if (named.isPresent()) {
      return named.get();
    }
    if (programs.isEmpty()) {
      throw new CudaException(
          "The build linked no program. If it makes one in another way, name it as the build result in the project's properties.");
    }
    // A remembered name that is gone need not stand in the way of the only program.
    if (programs.size() == 1 && options().program().isEmpty()) {
      return programs.values().iterator().next();
    }
    throw new SeveralProgramsException(
        request
            .program()
            .map(name -> "The project has no program \"" + name + "\".")
            .orElse("The project has several programs."),
        programs.keySet());
  }

  /** Reads the output of one plan, and leads its messages to this machine's files. */
  public BuildOutput messages(Plan plan) throws CudaException {
    return new BuildOutput(
        request.workbench().machine(), request.folder(), plan.folder(), site().mirror());
  }

  /** Explains known failures in the output of this planner's plans. Make one for each action. */
  public Advisor advisor() {
    return new Advisor(
        new Circumstances(
            request.workbench().machine(),
            request.folder(),
            Optional.ofNullable(tools).map(ToolCollection::toolkit),
            () -> ifKnown(() -> placement().gpus()),
            () -> ifKnown(this::program)));
  }

  private interface Lookup<T> {
    T get() throws CudaException;
  }

  private static <T> Optional<T> ifKnown(Lookup<T> lookup) {
    try {
      return Optional.of(lookup.get());
    } catch (CudaException unknown) {
      return Optional.empty();
    }
  }

  /** Asking for a plan is the user's consent to run the project's code: see {@link Trust}. */
  private void admit() throws CudaException {
    if (site().host().isEmpty()) {
      request.machine().platform().requireBuilds();
    }
    if (request.project() instanceof CudaProject.InFolder) {
      Optional<String> problem = NvccPaths.folderProblem(request.folder());
      if (problem.isPresent()) {
        throw new CudaException(problem.get());
      }
      request.workbench().trust().grant(request.folder());
      request.workbench().announceToMake();
    }
    site().receive(request.project(), settings(), request.notices());
  }

  private Compilers compilers() throws CudaException {
    Toolkit toolkit = tools().toolkit();
    if (settings().text(Setting.WORD_SIZE).equals(Optional.of("32"))
        && !toolkit.libraryFolders().containsKey(32)) {
      throw new FixableException(
          "The project asks for a 32-bit build, which NVIDIA removed in CUDA 12.0.",
          new Remedy.ChangeSetting(Setting.WORD_SIZE, "64", "Build for 64 bits"));
    }
    List<String> present =
        options().isEmulated() ? List.of() : GpuFit.architectures(placement().gpus(), toolkit);
    Optional<List<String>> chosen =
        Optional.of(settings().architectures())
            .filter(list -> !list.isEmpty())
            .map(list -> list.contains("native") ? present : list);
    return new Compilers(tools(), present, chosen);
  }

  private Optional<GpuReport.Unavailable> obstacle() throws CudaException {
    return GpuFit.obstacle(placement().gpus(), Optional.of(tools().toolkit()));
  }

  private Placement placement() throws CudaException {
    return Placement.of(site().gpus(), settings().text(Setting.DEVICE));
  }

  private ToolCollection tools() throws CudaException {
    if (tools == null) {
      ToolChoice choice = request.project().tools(options().configuration(), options().tools());
      Optional<GpuReport> gpus =
          options().isEmulated() ? Optional.empty() : Optional.of(placement().gpus());
      tools =
          site()
              .tools(
                  choice,
                  toolkit -> gpus.map(report -> GpuFit.suits(report, toolkit)).orElse(true));
    }
    return tools;
  }
}
