package org.cudabeans.toolchain.build;

import java.util.Optional;
import org.cudabeans.toolchain.device.GpuFit;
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
    return GpuFit.obstacle(report, toolkit)
        .map(
            obstacle ->
                new TargetChoice(
                    Target.EMULATOR, "Using the emulator (emu=1): " + obstacle.cause() + "."))
        .orElseGet(
            () ->
                new TargetChoice(
                    Target.GPU,
                    "Using the GPU: "
                        + ((GpuReport.Found) report).devices().get(0).name()
                        + " is usable."));
  }
}
