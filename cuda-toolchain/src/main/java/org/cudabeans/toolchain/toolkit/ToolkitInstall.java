package org.cudabeans.toolchain.toolkit;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.device.GpuReport;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.plan.Plan;

/**
 * A way to get nvcc onto a machine that has none.
 *
 * @param summary what will happen, to put to the user before the plans are executed
 */
public record ToolkitInstall(String summary, List<Plan> plans) {
  private static final String DISTRIBUTION_PACKAGE = "nvidia-cuda-toolkit";
  private static final Pattern CANDIDATE =
      Pattern.compile("Candidate: (?:\\d+:)?(\\d{1,3})\\.(\\d{1,3})");
  private static final Release CURRENT = new Release(13, 0);
  private static final Release FOR_OLDER_GPUS = new Release(12, 9);
  private static final int OLDEST_ARCHITECTURE_OF_CURRENT = 75;

  /** conda-forge where there is a conda client, else the distribution. May start a process. */
  public static ToolkitInstall offer(Machine machine, GpuReport gpus) throws CudaException {
    machine.platform().requireBuilds();
    Optional<Path> conda = CondaPlaces.client(machine);
    if (conda.isPresent()) {
      return fromCondaForge(conda.get(), releaseFor(gpus), machine);
    }
    Optional<Release> packaged = distributionRelease(machine);
    if (packaged.isPresent() && packaged.get().isSupported()) {
      return fromDistribution(packaged.get(), machine);
    }
    throw new CudaException(
        "This machine has no conda client, and its distribution offers no nvcc of release 12 or later:"
            + " get the CUDA Toolkit from https://developer.nvidia.com/cuda-downloads (it needs no"
            + " GPU or driver), or install micromamba or Miniforge and try again.");
  }

  /** The plans for where sudo has no terminal to ask on; empty if nothing else can ask. */
  public Optional<List<Plan>> plansWithoutTerminal(Machine machine) {
    Optional<Path> pkexec = machine.program("pkexec");
    List<Plan> adapted = new ArrayList<>();
    for (Plan plan : plans) {
      List<String> command = new ArrayList<>(plan.arguments());
      if (command.get(0).equals("sudo")) {
        if (pkexec.isEmpty()) {
          return Optional.empty();
        }
        command.set(0, pkexec.get().toString());
      }
      adapted.add(new Plan(command, plan.folder(), plan.environment()));
    }
    return Optional.of(adapted);
  }

  /** All the plans as one line to paste into a shell. */
  public String commandLine() {
    return String.join(" && ", plans.stream().map(Plan::commandLine).toList());
  }

  private static Release releaseFor(GpuReport gpus) {
    boolean older =
        gpus instanceof GpuReport.Found found
            && (found.driver().isBefore(CURRENT)
                || found.devices().stream()
                    .anyMatch(gpu -> gpu.architecture() < OLDEST_ARCHITECTURE_OF_CURRENT));
    return older ? FOR_OLDER_GPUS : CURRENT;
  }

  private static ToolkitInstall fromCondaForge(Path client, Release release, Machine machine) {
    String prefix = machine.dataFolder().resolve("cuda-" + release).toString();
    List<String> create =
        List.of(
            client.toString(),
            "create",
            "--yes",
            "--quiet",
            "--prefix",
            prefix,
            "--override-channels",
            "--channel",
            "conda-forge",
            "cuda-version=" + release,
            "cuda-nvcc",
            "cuda-cudart-dev",
            "cuda-profiler-api",
            "cuda-cuobjdump",
            "cuda-nvdisasm");
    return new ToolkitInstall(
        "CUDA %s from conda-forge into %s (about 1.5 GB, under NVIDIA's licence)"
            .formatted(release, prefix),
        // conda refuses a folder that a stopped installation left behind.
        List.of(plan(List.of("rm", "-rf", prefix), machine), plan(create, machine)));
  }

  private static ToolkitInstall fromDistribution(Release release, Machine machine) {
    List<String> sudo =
        System.getProperty("user.name").equals("root") ? List.of() : List.of("sudo");
    List<String> update = new ArrayList<>(sudo);
    update.addAll(List.of("apt-get", "-q", "update"));
    List<String> install = new ArrayList<>(sudo);
    install.addAll(
        List.of("apt-get", "-q", "install", "-y", "--no-install-recommends", DISTRIBUTION_PACKAGE));
    return new ToolkitInstall(
        "CUDA %s from the distribution (the package %s)".formatted(release, DISTRIBUTION_PACKAGE),
        List.of(plan(update, machine), plan(install, machine)));
  }

  private static Optional<Release> distributionRelease(Machine machine) throws CudaException {
    Optional<Path> aptCache = machine.program("apt-cache");
    if (aptCache.isEmpty()) {
      return Optional.empty();
    }
    List<String> policy = List.of(aptCache.get().toString(), "policy", DISTRIBUTION_PACKAGE);
    return Release.find(CANDIDATE, new ToolAnswers(machine).run(policy).output());
  }

  private static Plan plan(List<String> command, Machine machine) {
    return new Plan(command, machine.systemRoot(), Map.of());
  }
}
