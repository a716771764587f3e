package org.cudabeans.toolchain.build;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.cudabeans.toolchain.device.Device;
import org.cudabeans.toolchain.device.GpuReport;
import org.cudabeans.toolchain.toolkit.Toolkit;

/** How a toolkit and the GPUs that are present go together. */
public record GpuFit(Toolkit toolkit, GpuReport report) {
  /** Why a program built with this toolkit cannot run here, as a clause. */
  public Optional<String> obstacle() {
    if (report instanceof GpuReport.Unavailable unavailable) {
      return Optional.of(unavailable.cause());
    }
    GpuReport.Found found = (GpuReport.Found) report;
    // Within one major release, any driver runs any toolkit's machine code.
    if (found.driver().major() < toolkit.release().major()) {
      return Optional.of(
          "the NVIDIA driver supports CUDA up to %s, but nvcc is release %s; update the driver or use an older toolkit"
              .formatted(found.driver(), toolkit.release()));
    }
    if (architectures().isEmpty()) {
      Device device = found.devices().get(0);
      return Optional.of(
          "CUDA %s no longer builds for the %s (sm_%s); use an older toolkit"
              .formatted(toolkit.release(), device.name(), device.architecture()));
    }
    return Optional.empty();
  }

  /** What to build for these GPUs, such as sm_86; nothing means the toolkit's default. */
  List<String> architectures() {
    if (!(report instanceof GpuReport.Found found)) {
      return List.of();
    }
    return found.devices().stream()
        .map(Device::architecture)
        .sorted()
        .flatMap(wanted -> closest(wanted).stream())
        .distinct()
        .toList();
  }

  /** Machine code runs within a major version; across one the driver needs PTX. */
  private Optional<String> closest(int wanted) {
    return toolkit.architectures().stream()
        .filter(known -> known <= wanted)
        .max(Comparator.naturalOrder())
        .map(known -> (known / 10 == wanted / 10 ? "sm_" : "compute_") + known);
  }
}
