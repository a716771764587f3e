package org.cudabeans.toolchain.device;

import java.util.Map;
import java.util.OptionalLong;
import org.cudabeans.emulator.EmulatedDevice;

/**
 * A GPU, or the emulated one.
 *
 * @param uuid as nvidia-smi prints it; empty for the emulated device
 * @param freeMemory known only from {@link GpuProbe#inspect}
 * @param attributes by the driver API's names without their prefix, such as WARP_SIZE
 */
public record Device(
    int ordinal,
    String name,
    String uuid,
    long totalMemory,
    OptionalLong freeMemory,
    Map<String, Integer> attributes) {

  public static Device emulated() {
    return new Device(
        0,
        EmulatedDevice.NAME,
        "",
        EmulatedDevice.TOTAL_MEMORY_BYTES,
        OptionalLong.empty(),
        EmulatedDevice.attributes());
  }

  public boolean isEmulated() {
    return uuid.isEmpty();
  }

  /** The compute capability as nvcc writes it: 86 for 8.6. */
  public int architecture() {
    return 10 * attribute("COMPUTE_CAPABILITY_MAJOR") + attribute("COMPUTE_CAPABILITY_MINOR");
  }

  /** 0 if the device does not report it. */
  public int attribute(String attributeName) {
    return attributes.getOrDefault(attributeName, 0);
  }
}
