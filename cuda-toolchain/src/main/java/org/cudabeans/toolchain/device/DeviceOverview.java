package org.cudabeans.toolchain.device;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.cudabeans.toolchain.toolkit.Release;
import org.cudabeans.toolchain.toolkit.Toolkit;

/**
 * Every GPU and, last, the emulated device.
 *
 * @param trouble why no GPU can be used, and what to do about it
 */
public record DeviceOverview(GpuReport report, List<DeviceSheet> sheets, Optional<String> trouble) {
  /** The {@code toolkit} supplies the runtime's version. */
  public static DeviceOverview of(GpuReport report, Optional<Toolkit> toolkit) {
    Optional<Release> runtime = toolkit.map(Toolkit::release);
    List<DeviceSheet> sheets = new ArrayList<>();
    if (report instanceof GpuReport.Found found) {
      String driver =
          found.driver()
              + (found.driverVersion().isEmpty() ? "" : " (driver " + found.driverVersion() + ")");
      found.devices().forEach(device -> sheets.add(SheetWriter.write(device, driver, runtime)));
    }
    sheets.add(SheetWriter.write(Device.emulated(), "none needed", runtime));
    Optional<String> trouble =
        GpuFit.obstacle(report, toolkit)
            .map(
                obstacle ->
                    (obstacle.reason() == GpuReport.Reason.BEHIND_QUEUE
                            ? ""
                            : "No GPU can be used: ")
                        + obstacle.cause()
                        + ". "
                        + obstacle.remedy());
    return new DeviceOverview(report, List.copyOf(sheets), trouble);
  }

  /** For a host, where emu=1 does not apply. */
  public DeviceOverview withoutEmulator() {
    return new DeviceOverview(report, sheets.subList(0, sheets.size() - 1), trouble);
  }

  public String text() {
    return Stream.concat(
            trouble.map(sentence -> sentence + "\n").stream(),
            sheets.stream().map(DeviceSheet::text))
        .collect(Collectors.joining("\n"));
  }
}
