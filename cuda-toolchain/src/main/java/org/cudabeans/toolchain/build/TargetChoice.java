package org.cudabeans.toolchain.build;

import java.util.Optional;
import org.cudabeans.toolchain.device.GpuReport;
import org.cudabeans.toolchain.project.Target;
import org.cudabeans.toolchain.toolkit.Toolkit;

/**
 * Where to run when the user has not said.
 *
 * @param explanation one line that says so, and why
 */
public record TargetChoice(Target target, String explanation) {
  public static TargetChoice of(GpuReport report, Optional<Toolkit> toolkit) {
    Optional<String> obstacle =
        report instanceof GpuReport.Unavailable unavailable
            ? Optional.of(unavailable.cause())
            : toolkit.flatMap(known -> new GpuFit(known, report).obstacle());
    if (obstacle.isEmpty() && report instanceof GpuReport.Found found) {
      return new TargetChoice(Target.GPU, "Using the GPU: " + found.devices().get(0).name() + ".");
    }
    return new TargetChoice(
        Target.EMULATOR, "Using the emulator (emu=1): " + obstacle.orElseThrow() + ".");
  }
}
