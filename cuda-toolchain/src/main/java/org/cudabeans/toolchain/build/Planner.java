package org.cudabeans.toolchain.build;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.advice.Advisor;
import org.cudabeans.toolchain.advice.Circumstances;
import org.cudabeans.toolchain.device.GpuFit;
import org.cudabeans.toolchain.device.GpuReport;
import org.cudabeans.toolchain.plan.Plan;
import org.cudabeans.toolchain.project.CudaProject;
import org.cudabeans.toolchain.project.ProjectSettings;
import org.cudabeans.toolchain.project.Setting;
import org.cudabeans.toolchain.project.Target;
import org.cudabeans.toolchain.toolkit.ToolChoice;
import org.cudabeans.toolchain.toolkit.ToolCollection;
import org.cudabeans.toolchain.toolkit.Toolkit;
import org.jspecify.annotations.Nullable;

/**
 * Plans one action on one project. Callers execute the plans in order and stop at the first that
 * fails. Every method may block, so none belongs on the event thread.
 *
 * <p>To run: {@link #checkRunnable}, execute {@link #build}, then execute {@link #run}.
 */
public final class Planner {
  private final Workbench workbench;
  private final CudaProject project;
  private final BuildOptions options;
  private final Consumer<String> notices;

  private @Nullable ToolCollection tools;

  /** Slow one-off work, such as compiling the emulator's runtime, is announced to notices. */
  public Planner(
      Workbench workbench, CudaProject project, BuildOptions options, Consumer<String> notices) {
    this.workbench = workbench;
    this.project = project;
    this.options = options;
    this.notices = notices;
  }

  public BuildOptions options() {
    return options;
  }

  /** Throws {@link NoUsableGpuException} if the target is a GPU and none can be used. */
  public void checkRunnable() throws CudaException {
    workbench.machine().platform().requireBuilds();
    if (options.target() == Target.EMULATOR || obstacle().isEmpty()) {
      return;
    }
    // The user may have mended the driver since it was last asked.
    workbench.gpus().recheck();
    Optional<GpuReport.Unavailable> obstacle = obstacle();
    if (obstacle.isPresent()) {
      throw new NoUsableGpuException(obstacle.get());
    }
  }

  /** Asking for a build is the user's consent to run the project's code: see {@link Trust}. */
  public List<Plan> build() throws CudaException {
    admit();
    Map<String, String> environment = tools().toolkit().environment(workbench.machine());
    if (options.target() == Target.EMULATOR) {
      Path nvcc = workbench.shadowToolkits().prepare(tools(), notices);
      return buildSystem().build(new NvccCall(tools(), nvcc, List.of(), environment));
    }
    Toolkit toolkit = tools().toolkit();
    return buildSystem()
        .build(
            new NvccCall(
                tools(),
                toolkit.nvcc(),
                GpuFit.architectures(placement().gpus(), toolkit),
                environment));
  }

  /** Removes what {@link #build} made for these options. Needs no toolkit. */
  public List<Plan> clean() throws CudaException {
    admit();
    return buildSystem().clean();
  }

  /** Call after the build has succeeded, since the build says which program it made. */
  public Plan run(List<String> arguments) throws CudaException {
    List<String> command = new ArrayList<>(List.of(buildSystem().executable().toString()));
    command.addAll(arguments);
    Map<String, String> environment = tools().toolkit().environment(workbench.machine());
    return new Plan(
        command,
        project.folder(),
        options.target() == Target.GPU ? placement().addedTo(environment) : environment);
  }

  /** Explains known failures in the output of this planner's plans. Make one for each action. */
  public Advisor advisor() {
    return new Advisor(
        new Circumstances(
            workbench.machine(),
            project.folder(),
            Optional.ofNullable(tools).map(ToolCollection::toolkit),
            () -> ifKnown(() -> placement().gpus()),
            () -> ifKnown(() -> buildSystem().executable())));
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

  private BuildSystem buildSystem() throws CudaException {
    if (project instanceof CudaProject.SingleFile file) {
      return new SingleFileBuild(file, options, workbench.machine());
    }
    List<String> flags =
        new ArrayList<>(settings().orElseThrow().nvccFlags(options.configuration()));
    flags.addAll(options.nvccFlags());
    return new CommonMkBuild(
        project.folder(),
        new BuildOptions(options.target(), options.configuration(), options.tools(), flags),
        workbench);
  }

  private Optional<ProjectSettings> settings() {
    return project instanceof CudaProject.Generated generated
        ? Optional.of(generated.settings())
        : Optional.empty();
  }

  private void admit() throws CudaException {
    workbench.machine().platform().requireBuilds();
    if (project instanceof CudaProject.Generated generated) {
      generated.settings().verify();
      workbench.trust().grant(project.folder());
      workbench.announceToMake();
    }
  }

  private Optional<GpuReport.Unavailable> obstacle() throws CudaException {
    return GpuFit.obstacle(placement().gpus(), Optional.of(tools().toolkit()));
  }

  private Placement placement() throws CudaException {
    Optional<ProjectSettings> settings = settings();
    return Placement.of(
        workbench.gpus().report(),
        settings.isPresent()
            ? settings.get().value(Setting.DEVICE, options.configuration())
            : Optional.empty());
  }

  private ToolCollection tools() throws CudaException {
    if (tools == null) {
      ToolChoice choice = project.tools(options.configuration(), options.tools());
      if (options.target() == Target.GPU) {
        GpuReport gpus = placement().gpus();
        tools = workbench.toolCollections().resolve(choice, toolkit -> GpuFit.suits(gpus, toolkit));
      } else {
        tools = workbench.toolCollections().resolve(choice);
      }
    }
    return tools;
  }
}
