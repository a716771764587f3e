package org.cudabeans.toolchain.device;

import java.util.Map;

/**
 * A GPU, or the emulated one.
 *
 * @param attributes by the driver API's names without their prefix, such as WARP_SIZE
 */
public record Device(int ordinal, String name, long totalMemory, Map<String, Integer> attributes) {
  /** The compute capability as nvcc writes it: 86 for 8.6. */
  public int architecture() {
    return 10 * attributes.getOrDefault("COMPUTE_CAPABILITY_MAJOR", 0)
        + attributes.getOrDefault("COMPUTE_CAPABILITY_MINOR", 0);
  }
}
