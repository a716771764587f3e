package org.cudabeans.toolchain.device;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.cudabeans.toolchain.device.GpuReport.Reason;
import org.cudabeans.toolchain.device.GpuReport.Unavailable;
import org.cudabeans.toolchain.toolkit.Release;

/** Puts each way in which the driver can fail into plain words. */
record DriverTrouble(DriverFiles files) {
  private static final int STUB_LIBRARY = 34;
  private static final int INSUFFICIENT_DRIVER = 35;
  private static final int NO_DEVICE = 100;
  private static final int OPERATING_SYSTEM = 304;
  private static final int NOT_PERMITTED = 800;
  private static final int SYSTEM_NOT_READY = 802;
  private static final int DRIVER_MISMATCH = 803;
  private static final int COMPAT_NOT_SUPPORTED = 804;
  private static final String USE_EMULATOR = "emu=1 runs kernels on the CPU.";
  private static final String REINSTALL = "Reboot; if that does not help, reinstall the driver.";

  static Unavailable hang(Duration limit) {
    return new Unavailable(
        Reason.HANG,
        "the NVIDIA driver did not answer within " + limit.toSeconds() + " seconds",
        "A GPU may be stuck: see whether nvidia-smi answers, and reboot if it does not.");
  }

  Unavailable explain(DriverAnswer answer) {
    if (!answer.isComplete()) {
      return new Unavailable(
          Reason.CRASH, "the NVIDIA driver crashed when it was asked for its GPUs", REINSTALL);
    }
    if (answer.linkError().isPresent()) {
      return answer.lacksDriverLibrary() || !files.hasNvidiaCard()
          ? noDriver()
          : new Unavailable(
              Reason.OTHER,
              "JCuda, which asks the driver, does not load on this system ("
                  + System.getProperty("os.arch")
                  + ")",
              "It needs x86-64 and a cache folder from which libraries may be loaded.");
    }
    Optional<Path> closed = files.closedDeviceFile();
    return switch (answer.status()) {
      case STUB_LIBRARY ->
          new Unavailable(
              Reason.NO_DRIVER,
              "a toolkit's stub of libcuda is loaded in place of the NVIDIA driver",
              "Take the toolkit's stubs folder out of LD_LIBRARY_PATH.");
      case DRIVER_MISMATCH, COMPAT_NOT_SUPPORTED -> needsReboot();
      case NOT_PERMITTED, OPERATING_SYSTEM -> noPermission(closed);
      case SYSTEM_NOT_READY ->
          new Unavailable(
              Reason.OTHER, "the GPUs are not ready", "Start the nvidia-fabricmanager service.");
      case INSUFFICIENT_DRIVER -> tooOld(answer);
      default -> closed.isPresent() ? noPermission(closed) : withoutDevices(answer);
    };
  }

  private Unavailable withoutDevices(DriverAnswer answer) {
    if (answer.status() == 0 && !answer.driver().isSupported()) {
      return tooOld(answer);
    }
    if (answer.status() != 0 && answer.status() != NO_DEVICE) {
      return new Unavailable(
          Reason.OTHER,
          "the NVIDIA driver failed with " + answer.statusName() + " (" + answer.status() + ")",
          REINSTALL);
    }
    String visible = files.machine().environment().get("CUDA_VISIBLE_DEVICES");
    if (visible != null) {
      return new Unavailable(
          Reason.NO_GPU,
          "CUDA_VISIBLE_DEVICES=\"" + visible + "\" hides every GPU",
          "Unset that variable to use one.");
    }
    if (files.hasNvidiaCard() && files.loadedVersion().isEmpty()) {
      return new Unavailable(
          Reason.NO_DRIVER,
          "the NVIDIA driver is installed, but its kernel module is not loaded",
          "Reboot; with Secure Boot the module must also be signed.");
    }
    return new Unavailable(Reason.NO_GPU, "the NVIDIA driver finds no GPU", USE_EMULATOR);
  }

  private Unavailable noDriver() {
    if (files.hasNvidiaCard()) {
      return new Unavailable(
          Reason.NO_DRIVER,
          "this machine has an NVIDIA GPU, but no NVIDIA driver is installed",
          "Install it (Ubuntu: \"sudo ubuntu-drivers install\"; Debian: the package nvidia-driver), then reboot.");
    }
    return new Unavailable(
        Reason.NO_GPU,
        "no NVIDIA driver is installed",
        files.isWsl()
            ? "If this PC has an NVIDIA GPU, install the driver in Windows, not in WSL; otherwise "
                + USE_EMULATOR
            : "No NVIDIA GPU was seen either; " + USE_EMULATOR);
  }

  private static Unavailable tooOld(DriverAnswer answer) {
    return new Unavailable(
        Reason.DRIVER_TOO_OLD,
        "the NVIDIA driver is too old: it supports CUDA up to %s, and %s is needed"
            .formatted(answer.driver(), Release.OLDEST_SUPPORTED),
        "Update the driver to version 525 or later.");
  }

  private Unavailable needsReboot() {
    String loaded = files.loadedVersion();
    return new Unavailable(
        Reason.NEEDS_REBOOT,
        "the NVIDIA driver was updated, but the old one"
            + (loaded.isEmpty() ? "" : " (" + loaded + ")")
            + " is still running",
        "Reboot to load the new one.");
  }

  private static Unavailable noPermission(Optional<Path> closed) {
    return new Unavailable(
        Reason.NO_PERMISSION,
        "you have no permission to use " + closed.map(Path::toString).orElse("the GPU"),
        "Join the group that owns /dev/nvidia* (often video) and log in again; a container must be started with its GPUs.");
  }
}
