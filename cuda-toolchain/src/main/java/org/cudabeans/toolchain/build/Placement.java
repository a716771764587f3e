package org.cudabeans.toolchain.build;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.cudabeans.toolchain.device.Device;
import org.cudabeans.toolchain.device.GpuReport;

/** The GPUs that one build is for: the one that its project chose, or all. */
record Placement(GpuReport gpus, Map<String, String> environment) {
  static Placement of(GpuReport report, Optional<String> chosenUuid) {
    if (chosenUuid.isEmpty() || !(report instanceof GpuReport.Found found)) {
      return new Placement(report, Map.of());
    }
    List<Device> chosen =
        found.devices().stream()
            .filter(device -> device.uuid().equalsIgnoreCase(chosenUuid.get()))
            .toList();
    if (chosen.isEmpty()) {
      return new Placement(
          new GpuReport.Unavailable(
              GpuReport.Reason.OTHER,
              "the GPU that was chosen for this project ("
                  + chosenUuid.get()
                  + ") is not in this machine",
              "Choose another in Window > GPU Properties."),
          Map.of());
    }
    // Unlike its number, a GPU's UUID survives a reboot and a change of CUDA_DEVICE_ORDER.
    return new Placement(
        new GpuReport.Found(found.driver(), found.driverVersion(), found.driverFolder(), chosen),
        found.devices().size() > 1
            ? Map.of("CUDA_VISIBLE_DEVICES", chosen.get(0).uuid())
            : Map.of());
  }

  /** Adds what a program needs to reach these GPUs. */
  Map<String, String> addedTo(Map<String, String> base) {
    Map<String, String> all = new HashMap<>(base);
    all.putAll(environment);
    if (gpus instanceof GpuReport.Found found) {
      found
          .driverFolder()
          .ifPresent(
              folder ->
                  all.merge(
                      "LD_LIBRARY_PATH", folder.toString(), (first, last) -> first + ":" + last));
    }
    return all;
  }
}
