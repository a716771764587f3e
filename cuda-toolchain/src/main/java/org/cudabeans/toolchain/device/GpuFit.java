package org.cudabeans.toolchain.device;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.cudabeans.toolchain.toolkit.Toolkit;

/** How a toolkit and the GPUs that are present go together. */
public final class GpuFit {
  private GpuFit() {}

  /** Why no program, or none built with {@code toolkit}, can run on these GPUs. */
  public static Optional<GpuReport.Unavailable> obstacle(
      GpuReport report, Optional<Toolkit> toolkit) {
    if (report instanceof GpuReport.Found found) {
      return toolkit.flatMap(known -> mismatch(found, known));
    }
    return Optional.of((GpuReport.Unavailable) report);
  }

  /** Whether nothing speaks against {@code toolkit}; without a GPU nothing does. */
  public static boolean suits(GpuReport report, Toolkit toolkit) {
    return !(report instanceof GpuReport.Found found) || mismatch(found, toolkit).isEmpty();
  }

  private static Optional<GpuReport.Unavailable> mismatch(GpuReport.Found found, Toolkit toolkit) {
    // Within one major release, any driver runs any toolkit's machine code.
    if (found.driver().major() < toolkit.release().major()) {
      return Optional.of(
          new GpuReport.Unavailable(
              GpuReport.Reason.DRIVER_TOO_OLD,
              "the NVIDIA driver supports CUDA up to %s, but nvcc is release %s"
                  .formatted(found.driver(), toolkit.release()),
              "Update the driver, or use a CUDA " + found.driver().major() + " toolkit."));
    }
    if (architectures(found, toolkit).isEmpty()) {
      Device device = found.devices().get(0);
      return Optional.of(
          new GpuReport.Unavailable(
              GpuReport.Reason.OTHER,
              "CUDA %s no longer builds for the %s (sm_%s)"
                  .formatted(toolkit.release(), device.name(), device.architecture()),
              "Use an older toolkit; CUDA 12 goes back to sm_50."));
    }
    return Optional.empty();
  }

  /** What to build for these GPUs, such as sm_86; nothing means the toolkit's default. */
  public static List<String> architectures(GpuReport report, Toolkit toolkit) {
    if (!(report instanceof GpuReport.Found found)) {
      return List.of();
    }
    return found.devices().stream()
        .map(Device::architecture)
        .sorted()
        .flatMap(wanted -> closest(wanted, toolkit).stream())
        .distinct()
        .toList();
  }

  /** Machine code runs within a major version; across one the driver needs PTX. */
  private static Optional<String> closest(int wanted, Toolkit toolkit) {
    return toolkit.architectures().stream()
        .filter(known -> known <= wanted)
        .max(Comparator.naturalOrder())
        .map(known -> (known / 10 == wanted / 10 ? "sm_" : "compute_") + known);
  }
}
