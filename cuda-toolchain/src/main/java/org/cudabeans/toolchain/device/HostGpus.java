package org.cudabeans.toolchain.device;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.cudabeans.toolchain.host.Resources;
import org.cudabeans.toolchain.plan.Shell;
import org.cudabeans.toolchain.toolkit.ToolCollection;

/**
 * Asks the driver of a host, which has a C++ compiler but no Java, what {@link DriverQuery} asks
 * here.
 */
public final class HostGpus {
  private HostGpus() {}

  /** For bash. It takes a folder for its answers, and then the {@link #arguments}. */
  public static String script(boolean afresh) {
    return "afresh=%s\nquery_source=%s\n%s"
        .formatted(
            afresh ? "yes" : "",
            Shell.quote(Resources.text(HostGpus.class, "query.cpp")),
            Resources.text(HostGpus.class, "survey-host"));
  }

  public static List<String> arguments(ToolCollection tools) {
    return Stream.concat(
            Stream.of(tools.hostCompiler().path()), tools.toolkit().includeFolders().stream())
        .map(Path::toString)
        .toList();
  }

  /** Reads what the script printed. */
  public static GpuReport parse(String output) {
    DriverAnswer answer = DriverAnswer.parse(output);
    if (answer.isComplete() && !answer.devices().isEmpty()) {
      return new GpuReport.Found(
          answer.driver(),
          answer.values().getOrDefault("driverVersion", ""),
          Optional.empty(),
          answer.devices());
    }
    if (answer.linkError().isPresent()) {
      return new GpuReport.Unavailable(
          GpuReport.Reason.NO_DRIVER,
          "the host has no NVIDIA driver",
          "If it is the login node of a cluster, switch Slurm on for it.");
    }
    return new GpuReport.Unavailable(
        GpuReport.Reason.OTHER,
        answer.status() == 0
            ? "the host's NVIDIA driver named no GPU"
            : "the host's NVIDIA driver failed with " + answer.statusName(),
        "See what nvidia-smi says there.");
  }

  /** {@code partitions} has a partition and its generic resources on each line. */
  public static GpuReport behindQueue(String partitions) {
    String offer =
        partitions
            .lines()
            .filter(line -> line.contains(" gpu"))
            .map(line -> line.replaceFirst(" ", " has "))
            .distinct()
            .collect(Collectors.joining("; "));
    return new GpuReport.Unavailable(
        GpuReport.Reason.BEHIND_QUEUE,
        "Slurm hands out this host's GPUs with each run",
        offer.isEmpty() ? "It lists no partition with GPUs." : "Of its partitions, " + offer + ".");
  }
}
