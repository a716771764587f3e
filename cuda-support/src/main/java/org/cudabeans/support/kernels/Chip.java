package org.cudabeans.support.kernels;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.commands.ProjectCommands;
import org.cudabeans.toolchain.device.Device;
import org.cudabeans.toolchain.device.GpuReport;
import org.cudabeans.toolchain.kernels.DeviceCode;
import org.cudabeans.toolchain.kernels.Multiprocessor;
import org.cudabeans.toolchain.toolkit.Toolkit;
import org.openide.util.NbBundle.Messages;

/** A GPU of this machine, or an architecture, that device code is compiled for. */
public record Chip(String name, Multiprocessor multiprocessor) {
  /** All that a project's toolkit builds for, and the one of them to use. */
  public record Offer(List<Chip> all, Chip chosen) {}

  /** Takes what is {@code wanted}, else a GPU, else what the build compiles for. Blocks. */
  @Messages("NoArchitecture=This toolkit builds for no architecture that CudaBeans knows.")
  public static Offer offer(ProjectCommands commands, Optional<Chip> wanted) throws CudaException {
    Toolkit toolkit = commands.shadow().tools().toolkit();
    List<Chip> gpus = gpus(toolkit);
    List<Chip> all = new ArrayList<>(gpus);
    Multiprocessor.of(toolkit)
        .forEach(each -> all.add(new Chip("sm_" + each.architecture(), each)));
    List<Integer> built =
        DeviceCode.units(commands).stream().flatMap(unit -> unit.architectures().stream()).toList();
    Chip chosen =
        wanted
            .filter(all::contains)
            .or(() -> gpus.stream().findFirst())
            .or(() -> all.stream().filter(chip -> built.contains(chip.architecture())).findFirst())
            .or(() -> all.stream().findFirst())
            .orElseThrow(() -> new CudaException(Bundle.NoArchitecture()));
    return new Offer(all, chosen);
  }

  private static List<Chip> gpus(Toolkit toolkit) throws CudaException {
    List<Device> devices =
        Workbench.shared().gpus().report() instanceof GpuReport.Found found
            ? found.devices()
            : List.of();
    return devices.stream()
        .filter(device -> toolkit.architectures().contains(device.architecture()))
        .map(
            gpu -> new Chip("sm_" + gpu.architecture() + ": " + gpu.name(), Multiprocessor.of(gpu)))
        .distinct()
        .toList();
  }

  public int architecture() {
    return multiprocessor.architecture();
  }

  @Override
  public String toString() {
    return name;
  }
}
