package org.cudabeans.toolchain.kernels;

import java.util.List;
import org.cudabeans.toolchain.device.Device;
import org.cudabeans.toolchain.toolkit.Toolkit;

/** The limits of one streaming multiprocessor that decide occupancy. */
public record Multiprocessor(int architecture, int maxThreads, int maxBlocks, int sharedMemory) {
  private static final List<Multiprocessor> KNOWN =
      List.of(
          known(50, 2048, 32, 64),
          known(52, 2048, 32, 96),
          known(60, 2048, 32, 64),
          known(61, 2048, 32, 96),
          known(70, 2048, 32, 96),
          known(72, 2048, 32, 96),
          known(75, 1024, 16, 64),
          known(80, 2048, 32, 164),
          known(86, 1536, 16, 100),
          known(87, 1536, 16, 164),
          known(88, 1536, 16, 100),
          known(89, 1536, 24, 100),
          known(90, 2048, 32, 228),
          known(100, 2048, 32, 228),
          known(101, 1536, 24, 228),
          known(103, 2048, 32, 228),
          known(110, 1536, 24, 228),
          known(120, 1536, 24, 100),
          known(121, 1536, 24, 100));

  private static Multiprocessor known(
      int architecture, int maxThreads, int maxBlocks, int sharedKib) {
    return new Multiprocessor(architecture, maxThreads, maxBlocks, sharedKib << 10);
  }

  /** Those that {@code toolkit} builds for, ascending. */
  public static List<Multiprocessor> of(Toolkit toolkit) {
    return KNOWN.stream()
        .filter(known -> toolkit.architectures().contains(known.architecture()))
        .toList();
  }

  public static Multiprocessor of(Device device) {
    return new Multiprocessor(
        device.architecture(),
        device.attribute("MAX_THREADS_PER_MULTIPROCESSOR"),
        device.attribute("MAX_BLOCKS_PER_MULTIPROCESSOR"),
        device.attribute("MAX_SHARED_MEMORY_PER_MULTIPROCESSOR"));
  }

  /** What the driver adds to every block's shared memory. */
  int reservedSharedMemory() {
    return architecture >= 80 ? 1024 : 0;
  }

  int sharedMemoryUnit() {
    return architecture >= 80 ? 128 : 256;
  }

  /** With cudaFuncAttributeMaxDynamicSharedMemorySize raised as far as it goes. */
  public int maxSharedMemoryPerBlock() {
    return architecture >= 70 ? sharedMemory - reservedSharedMemory() : 48 << 10;
  }

  int registerFiles() {
    return architecture == 60 ? 2 : 4;
  }

  /** Before compute capability 9.0 they never run out. */
  int barriers() {
    if (architecture < 90) {
      return Integer.MAX_VALUE;
    }
    return maxBlocks == 32 ? 2 * maxBlocks : maxBlocks;
  }
}
