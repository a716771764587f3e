package org.cudabeans.toolchain.device;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.store.Folders;

/** What the file system tells about the NVIDIA driver without a call into it. */
record DriverFiles(Machine machine) {
  private static final Pattern VERSION =
      Pattern.compile("NVRM version:.*?\\s(\\d+\\.\\d+(?:\\.\\d+)?)\\s");
  private static final String NVIDIA_VENDOR = "0x10de";
  private static final String DISPLAY_CLASS = "0x03";
  private static final List<String> LIBRARY_FOLDERS =
      List.of(
          "usr/lib/wsl/lib",
          "usr/{lib,lib64}/nvidia*",
          "usr/lib/*-linux-gnu/nvidia/*",
          "usr/local/nvidia/lib64",
          "run/opengl-driver/lib");

  /** A folder with the driver's library that the system's loader may not search. */
  Optional<Path> libraryFolder() {
    return LIBRARY_FOLDERS.stream()
        .flatMap(
            pattern -> Folders.expand(machine.systemRoot(), pattern + "/libcuda.so.1").stream())
        .map(Folders::parent)
        .findFirst();
  }

  /** The version of the kernel module that is loaded, or empty. */
  String loadedVersion() {
    Matcher found =
        VERSION.matcher(text(machine.systemRoot().resolve("proc/driver/nvidia/version")));
    return found.find() ? found.group(1) : "";
  }

  boolean hasNvidiaCard() {
    return Folders.expand(machine.systemRoot(), "sys/bus/pci/devices/*").stream()
        .anyMatch(
            card ->
                text(card.resolve("vendor")).startsWith(NVIDIA_VENDOR)
                    && text(card.resolve("class")).startsWith(DISPLAY_CLASS));
  }

  boolean isWsl() {
    return machine.variable("WSL_DISTRO_NAME").isPresent();
  }

  Optional<Path> closedDeviceFile() {
    return Folders.expand(machine.systemRoot(), "dev/{nvidiactl,nvidia-uvm,nvidia[0-9]*}").stream()
        .filter(file -> !Files.isReadable(file) || !Files.isWritable(file))
        .findFirst();
  }

  private static String text(Path file) {
    try {
      return Files.readString(file, StandardCharsets.ISO_8859_1);
    } catch (IOException absent) {
      return "";
    }
  }
}
