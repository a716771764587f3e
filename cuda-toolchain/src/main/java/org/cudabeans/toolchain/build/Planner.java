package org.cudabeans.toolchain.build;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.plan.Plan;
import org.cudabeans.toolchain.project.CudaProject;
import org.cudabeans.toolchain.project.Target;
import org.cudabeans.toolchain.toolkit.ToolCollection;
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
  private final BuildSystem buildSystem;
  private @Nullable ToolCollection tools;

  /** Slow one-off work, such as compiling the emulator's runtime, is announced to notices. */
  public Planner(
      Workbench workbench, CudaProject project, BuildOptions options, Consumer<String> notices) {
    this.workbench = workbench;
    this.project = project;
    this.options = options;
    this.notices = notices;
    buildSystem =
        project instanceof CudaProject.SingleFile file
            ? new SingleFileBuild(file, options, workbench.machine())
            : new CommonMkBuild(project.folder(), options, workbench);
  }

  /** Throws {@link NoUsableGpuException} if the target is a GPU and none can be used. */
  public void checkRunnable() throws CudaException {
    workbench.machine().platform().requireBuilds();
    if (options.target() == Target.EMULATOR || gpuFit().obstacle().isEmpty()) {
      return;
    }
    // The user may have mended the driver since it was last asked.
    Optional<String> obstacle =
        new GpuFit(tools().toolkit(), workbench.gpus().recheck()).obstacle();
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
      return buildSystem.build(new NvccCall(tools(), nvcc, List.of(), environment));
    }
    return buildSystem.build(
        new NvccCall(tools(), tools().toolkit().nvcc(), gpuFit().architectures(), environment));
  }

  /** Removes what {@link #build} made for these options. Needs no toolkit. */
  public List<Plan> clean() throws CudaException {
    admit();
    return buildSystem.clean();
  }

  /** Call after the build has succeeded, since the build says which program it made. */
  public Plan run(List<String> arguments) throws CudaException {
    List<String> command = new ArrayList<>(List.of(buildSystem.executable().toString()));
    command.addAll(arguments);
    return new Plan(command, project.folder(), tools().toolkit().environment(workbench.machine()));
  }

  private void admit() throws CudaException {
    workbench.machine().platform().requireBuilds();
    if (project instanceof CudaProject.Generated generated) {
      generated.settings().verify();
      workbench.trust().grant(project.folder());
      workbench.announceToMake();
    }
  }

  private GpuFit gpuFit() throws CudaException {
    return new GpuFit(tools().toolkit(), workbench.gpus().report());
  }

  private ToolCollection tools() throws CudaException {
    if (tools == null) {
      tools = workbench.toolCollection(options.toolkit());
    }
    return tools;
  }
}
