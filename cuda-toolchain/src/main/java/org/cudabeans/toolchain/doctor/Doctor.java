package org.cudabeans.toolchain.doctor;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.advice.Advice;
import org.cudabeans.toolchain.advice.Advisor;
import org.cudabeans.toolchain.advice.Circumstances;
import org.cudabeans.toolchain.build.BuildOptions;
import org.cudabeans.toolchain.build.Planner;
import org.cudabeans.toolchain.device.GpuReport;
import org.cudabeans.toolchain.host.Installation;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.host.Resources;
import org.cudabeans.toolchain.plan.Outcome;
import org.cudabeans.toolchain.plan.Plan;
import org.cudabeans.toolchain.project.Configuration;
import org.cudabeans.toolchain.project.CudaProject;
import org.cudabeans.toolchain.project.Target;
import org.cudabeans.toolchain.store.AtomicFiles;
import org.cudabeans.toolchain.store.Folders;
import org.cudabeans.toolchain.toolkit.ListedCollection;
import org.cudabeans.toolchain.toolkit.MissingToolException;
import org.cudabeans.toolchain.toolkit.ToolChoice;
import org.cudabeans.toolchain.toolkit.ToolCollection;

/** Checks the set-up from the toolkit to a real launch, by the same path as a user's build. */
public final class Doctor {
  private static final Duration STEP_LIMIT = Duration.ofMinutes(3);
  private static final String TOOLKIT = "CUDA toolkit";
  private static final String HOST_COMPILER = "Host compiler";
  private static final String DRIVER = "NVIDIA driver";
  private static final String ON_EMULATOR = "Launch with emu=1";
  private static final String ON_GPU = "Launch on the GPU";

  private final Workbench workbench;
  private final Machine machine;
  private final Consumer<Check> results;

  private Doctor(Workbench workbench, Consumer<Check> results) {
    this.workbench = workbench;
    this.results = results;
    machine = workbench.machine();
  }

  /** Blocks for some seconds, and hands over each result as it is known. */
  public static void examine(Workbench workbench, Consumer<Check> results) {
    new Doctor(workbench, results).checkAll();
  }

  private void checkAll() {
    results.accept(
        Check.ok(
            "CudaBeans",
            "%s, Java %s, %s %s (%s)"
                .formatted(
                    Installation.version(),
                    Runtime.version(),
                    System.getProperty("os.name"),
                    System.getProperty("os.version"),
                    System.getProperty("os.arch"))));
    Optional<ToolCollection> tools = checkTools();
    results.accept(checkMake());
    tools.ifPresent(found -> results.accept(checkDebuggers(found)));
    results.accept(
        tools.isPresent()
            ? launch(ON_EMULATOR, Target.EMULATOR)
            : Check.skipped(ON_EMULATOR, "It needs working tools."));
    if (!checkDriver()) {
      results.accept(Check.skipped(ON_GPU, "It needs a working driver."));
    } else {
      results.accept(
          tools.isPresent()
              ? launch(ON_GPU, Target.GPU)
              : Check.skipped(ON_GPU, "It needs working tools."));
    }
  }

  private Optional<ToolCollection> checkTools() {
    try {
      machine.platform().requireBuilds();
      List<ListedCollection> all = workbench.toolCollections().rescan();
      ToolCollection tools = workbench.toolCollections().resolve(ToolChoice.DEFAULT);
      results.accept(
          Check.ok(TOOLKIT, "CUDA " + tools.toolkit().release() + ", " + tools.toolkit().nvcc()));
      results.accept(
          Check.ok(
              HOST_COMPILER,
              tools.hostCompiler().displayName() + ", " + tools.hostCompiler().path()));
      all.stream().filter(other -> !other.isDefault()).map(this::otherToolkit).forEach(results);
      return Optional.of(tools);
    } catch (CudaException e) {
      boolean compiler =
          e instanceof MissingToolException missing
              && missing.tool() == MissingToolException.Tool.HOST_COMPILER;
      results.accept(Check.failed(compiler ? HOST_COMPILER : TOOLKIT, e));
      return Optional.empty();
    }
  }

  private Check otherToolkit(ListedCollection other) {
    String title = "Other toolkit";
    if (other.problem().isEmpty()) {
      return Check.ok(title, other.name() + ", " + other.nvcc());
    }
    boolean hides = machine.program("nvcc").equals(Optional.of(other.nvcc()));
    return new Check(
        title,
        Check.Status.NOTE,
        other.problem().get(),
        hides
            ? "It is the nvcc on your PATH, so builds in a terminal use it; CudaBeans does not."
            : "");
  }

  private Check checkMake() {
    try {
      Path make = MissingToolException.requireMake(machine.program("make"), "");
      return Check.ok(
          "make",
          output(List.of(make.toString(), "--version")).lines().findFirst().orElse("")
              + ", "
              + make);
    } catch (CudaException e) {
      return Check.failed("make", e);
    }
  }

  private Check checkDebuggers(ToolCollection tools) {
    Optional<Path> gdb = machine.program("gdb");
    String finding =
        "gdb: "
            + gdb.map(Path::toString).orElse("not found")
            + "; cuda-gdb: "
            + machine
                .program("cuda-gdb", List.of(tools.toolkit().binFolder()))
                .or(() -> machine.program("cuda-gdb"))
                .map(Path::toString)
                .orElse("not found");
    return gdb.isPresent()
        ? Check.ok("Debuggers", finding)
        : new Check(
            "Debuggers", Check.Status.NOTE, finding, "To debug, install gdb: sudo apt install gdb");
  }

  private boolean checkDriver() {
    try {
      GpuReport report = workbench.gpus().recheck();
      if (report instanceof GpuReport.Found found) {
        results.accept(
            Check.ok(
                DRIVER, (found.driverVersion() + " for CUDA up to " + found.driver()).strip()));
        found
            .devices()
            .forEach(
                gpu ->
                    results.accept(
                        Check.ok(
                            "GPU " + gpu.ordinal(),
                            gpu.name()
                                + ", sm_"
                                + gpu.architecture()
                                + ", "
                                + (gpu.totalMemory() >> 20)
                                + " MiB")));
        return true;
      }
      GpuReport.Unavailable trouble = (GpuReport.Unavailable) report;
      String finding = "No GPU can be used: " + trouble.cause() + ".";
      if (trouble.reason() == GpuReport.Reason.NO_GPU) {
        results.accept(new Check(DRIVER, Check.Status.NOTE, finding, trouble.remedy()));
      } else {
        results.accept(
            new Check(
                DRIVER,
                Check.Status.FAILED,
                finding,
                (trouble.remedy() + "\n" + kernelLogAdvice()).strip()));
      }
    } catch (CudaException e) {
      results.accept(Check.failed(DRIVER, e));
    }
    return false;
  }

  private String kernelLogAdvice() throws CudaException {
    Optional<Path> dmesg = machine.program("dmesg");
    Advisor advisor =
        new Advisor(
            new Circumstances(
                machine, machine.systemRoot(), Optional.empty(), Optional::empty, Optional::empty));
    return dmesg.isPresent() ? advice(advisor, output(List.of(dmesg.get().toString()))) : "";
  }

  private Check launch(String title, Target target) {
    Path source = machine.cacheFolder().resolve("doctor/launch.cu");
    try {
      AtomicFiles.write(source, Resources.text(Doctor.class, "launch.cu"));
      Planner planner =
          workbench.planner(
              new CudaProject.SingleFile(source, Folders.parent(source)),
              new BuildOptions(target, Configuration.RELEASE),
              notice -> {});
      planner.checkRunnable();
      Outcome outcome = execute(planner.clean());
      outcome = outcome.succeeded() ? execute(planner.build()) : outcome;
      outcome = outcome.succeeded() ? execute(List.of(planner.run(List.of()))) : outcome;
      if (outcome.succeeded()) {
        return Check.ok(title, outcome.output().strip());
      }
      String finding =
          outcome.output().isBlank()
              ? "It ended with status " + outcome.status() + "."
              : outcome.output().lines().limit(10).collect(Collectors.joining("\n"));
      return new Check(
          title, Check.Status.FAILED, finding, advice(planner.advisor(), outcome.output()));
    } catch (IOException e) {
      return Check.failed(title, new CudaException("Cannot write " + source, e));
    } catch (CudaException e) {
      return Check.failed(title, e);
    }
  }

  /** The outcome of the first plan that fails, or else of the last. */
  private Outcome execute(List<Plan> plans) throws CudaException {
    Outcome outcome = new Outcome(0, "", false);
    for (Plan plan : plans) {
      outcome = outcome.succeeded() ? Outcome.of(plan, machine, STEP_LIMIT) : outcome;
    }
    return outcome;
  }

  private static String advice(Advisor advisor, String output) {
    return output
        .lines()
        .flatMap(line -> advisor.read(line).stream())
        .map(Advice::text)
        .collect(Collectors.joining("\n"));
  }

  private String output(List<String> command) throws CudaException {
    return execute(List.of(new Plan(command, machine.systemRoot(), Map.of()))).output();
  }
}
