package org.cudabeans.support.kernels;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.commands.ProjectCommands;
import org.cudabeans.toolchain.commands.UnitCommand;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.kernels.DeviceCode;
import org.cudabeans.toolchain.kernels.Kernel;

/**
 * The kernels of a project on one chip.
 *
 * @param failures one for each source that could not be compiled
 */
record Inventory(Subject subject, Chip.Offer chips, List<Kernel> kernels, List<String> failures) {
  static Inventory take(Subject subject, Optional<Chip> wanted) throws CudaException {
    ProjectCommands commands = subject.commands();
    Chip.Offer chips = Chip.offer(commands, wanted);
    Machine machine = Workbench.shared().machine();
    int architecture = chips.chosen().architecture();
    List<Kernel> kernels = new ArrayList<>();
    List<String> failures = new ArrayList<>();
    for (UnitCommand unit : DeviceCode.units(commands)) {
      try {
        kernels.addAll(DeviceCode.of(unit, commands.shadow(), architecture, machine).kernels());
      } catch (CudaException e) {
        if (Thread.currentThread().isInterrupted()) {
          throw e;
        }
        failures.add(String.valueOf(e.getMessage()));
      }
    }
    return new Inventory(subject, chips, kernels.stream().distinct().toList(), failures);
  }
}
