package org.cudabeans.toolchain.advice;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.device.GpuFit;
import org.cudabeans.toolchain.diagnostics.Demangler;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.kernels.Occupancy;
import org.cudabeans.toolchain.plan.Outcome;
import org.cudabeans.toolchain.plan.Plan;
import org.cudabeans.toolchain.plan.Shell;
import org.cudabeans.toolchain.project.Setting;

/** Explains failures that appear when a program runs. */
final class RunFailures {
  static final String LOST_PRINTF =
      "A kernel's printf is lost if its launch fails, or if the program ends before cudaDeviceSynchronize(); emu=1 says which.";

  static final Remedy BUILD_FOR_THIS_GPU =
      new Remedy.ChangeSetting(Setting.ARCHITECTURES, "native", "Build for this GPU");

  private static final Remedy EMULATOR = new Remedy.UseEmulator();
  private static final Pattern REGISTERS = Pattern.compile("Function (\\S+):\\s+REG:(\\d{1,3})");
  private static final int MAX_KERNELS_NAMED = 5;

  private RunFailures() {}

  static Advice noKernelImage(MatchResult found, Circumstances circumstances) {
    return Advice.of(
        "The program holds no code for this GPU, so its kernels did not run. "
            + buildForThisGpu(circumstances),
        BUILD_FOR_THIS_GPU);
  }

  static Advice ptxTooNew(MatchResult found, Circumstances circumstances) {
    return Advice.of(
        "The program has only PTX for this GPU, and the driver is older than the toolkit that wrote it. Machine code needs no newer driver. "
            + buildForThisGpu(circumstances),
        BUILD_FOR_THIS_GPU);
  }

  private static String buildForThisGpu(Circumstances circumstances) {
    List<String> fitting =
        circumstances
            .toolkit()
            .flatMap(
                toolkit ->
                    circumstances.gpus().get().map(gpus -> GpuFit.architectures(gpus, toolkit)))
            .orElse(List.of());
    return "Build with -arch="
        + (fitting.size() == 1 ? fitting.get(0) : "native")
        + " in place of the build's own architectures.";
  }

  /**
   * The runtime says "insufficient" also where there is no driver at all, so the driver is asked.
   */
  static Advice driverOrDevice(MatchResult found, Circumstances circumstances) {
    return circumstances
        .gpus()
        .get()
        .flatMap(gpus -> GpuFit.obstacle(gpus, circumstances.toolkit()))
        .map(
            obstacle ->
                Advice.of(
                    "The program cannot use a GPU: " + obstacle.cause() + ". " + obstacle.remedy(),
                    EMULATOR))
        .orElse(
            Advice.of(
                "The driver works, so this program was built with a newer toolkit than the driver supports, or its environment hides the GPU. Clean and build it again.",
                EMULATOR));
  }

  static Advice driverMismatch(MatchResult found, Circumstances circumstances) {
    return Advice.of(
        "The NVIDIA driver was updated, but the old one is still running. Reboot to load the new one.",
        EMULATOR);
  }

  static Advice runtimeNotLoaded(MatchResult found, Circumstances circumstances) {
    return Advice.of(
        "The program was linked with the runtime of CUDA "
            + found.group(1)
            + ", which is not on the loader's path"
            + circumstances
                .toolkit()
                .map(toolkit -> "; this run uses CUDA " + toolkit.release())
                .orElse("")
            + ". Clean and build it again, or choose the toolkit that built it.",
        new Remedy.OpenToolCollections());
  }

  static Advice tooManyResources(MatchResult found, Circumstances circumstances) {
    List<String> limits = blockLimits(circumstances);
    return Advice.of(
        "A block's threads need more than the 65536 registers that a block may have. "
            + (limits.isEmpty()
                ? "cudaFuncGetAttributes gives a kernel's largest block in maxThreadsPerBlock"
                : String.join("; ", limits))
            + ". Launch smaller blocks, or cap the registers with __launch_bounds__ or -maxrregcount.");
  }

  private static List<String> blockLimits(Circumstances circumstances) {
    Machine machine = circumstances.machine();
    Optional<Path> dumper =
        circumstances
            .toolkit()
            .flatMap(toolkit -> machine.program("cuobjdump", List.of(toolkit.binFolder())))
            .or(() -> machine.program("cuobjdump"));
    Optional<Path> executable = circumstances.executable().get();
    if (dumper.isEmpty() || executable.isEmpty()) {
      return List.of();
    }
    Plan dump =
        new Plan(
            List.of(dumper.get().toString(), "--dump-resource-usage", executable.get().toString()),
            circumstances.folder(),
            Map.of());
    Map<String, Integer> registers = new TreeMap<>();
    try {
      REGISTERS
          .matcher(Outcome.of(dump, machine, Duration.ofSeconds(20)).output())
          .results()
          .forEach(
              kernel ->
                  registers.merge(kernel.group(1), Integer.valueOf(kernel.group(2)), Math::max));
    } catch (CudaException stopped) {
      return List.of();
    }
    Demangler demangler = new Demangler(machine);
    return registers.entrySet().stream()
        .filter(kernel -> Occupancy.largestBlock(kernel.getValue()) < 1024)
        .limit(MAX_KERNELS_NAMED)
        .map(
            kernel ->
                "%s uses %s registers a thread and fits at most %s threads"
                    .formatted(
                        demangler.demangle(kernel.getKey()),
                        kernel.getValue(),
                        Occupancy.largestBlock(kernel.getValue())))
        .toList();
  }

  static Advice textRelocation(MatchResult found, Circumstances circumstances) {
    String library = Shell.quote(found.group(1));
    String command =
        "sudo semanage fcontext -a -t textrel_shlib_t "
            + library
            + " && sudo restorecon "
            + library;
    return Advice.of(
        "SELinux refuses this library's text relocations. Leave SELinux on and give the file the right label: "
            + command,
        new Remedy.Command(command));
  }

  static Advice vmallocSpace(MatchResult found, Circumstances circumstances) {
    return Advice.of(
        "A 32-bit kernel has too little address space for the GPU's driver. Add vmalloc=256M to its boot options, or boot a 64-bit kernel.");
  }
}
