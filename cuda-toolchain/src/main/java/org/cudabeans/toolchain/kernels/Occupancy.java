package org.cudabeans.toolchain.kernels;

import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * How many blocks of a kernel one multiprocessor holds at a time.
 *
 * @param fraction active warps over the most that it can hold
 * @param limits every resource that allows no further block
 */
public record Occupancy(int blockSize, int blocks, int warps, double fraction, Set<Limit> limits) {
  private static final int WARP = 32;
  private static final int MAX_BLOCK_SIZE = 1024;
  private static final int REGISTERS = 65536;
  private static final int REGISTER_UNIT = 256;

  /** What can keep another block out. */
  public enum Limit {
    WARPS("warps per multiprocessor"),
    BLOCKS("blocks per multiprocessor"),
    REGISTERS("registers"),
    SHARED_MEMORY("shared memory"),
    BARRIERS("barriers");

    private final String displayName;

    Limit(String displayName) {
      this.displayName = displayName;
    }

    public String displayName() {
      return displayName;
    }
  }

  /** What cudaOccupancyMaxActiveBlocksPerMultiprocessor gives, which ignores launch bounds. */
  public static Occupancy of(
      Kernel kernel, Multiprocessor sm, int blockSize, int dynamicSharedMemory) {
    int warpsPerBlock = roundUp(Math.max(blockSize, 1), WARP) / WARP;
    long shared = (long) kernel.sharedMemory() + dynamicSharedMemory;
    Map<Limit, Integer> allowed = new EnumMap<>(Limit.class);
    allowed.put(
        Limit.WARPS, blockSize > MAX_BLOCK_SIZE ? 0 : sm.maxThreads() / WARP / warpsPerBlock);
    allowed.put(Limit.BLOCKS, sm.maxBlocks());
    allowed.put(
        Limit.REGISTERS,
        blockSize > largestBlock(kernel.registers())
            ? 0
            : warpsFor(kernel.registers(), sm.registerFiles()) / warpsPerBlock);
    allowed.put(
        Limit.SHARED_MEMORY,
        shared > sm.maxSharedMemoryPerBlock()
            ? 0
            : sm.sharedMemory()
                / Math.max(
                    1, roundUp((int) shared + sm.reservedSharedMemory(), sm.sharedMemoryUnit())));
    allowed.put(
        Limit.BARRIERS,
        kernel.barriers() == 0 ? Integer.MAX_VALUE : sm.barriers() / kernel.barriers());

    int blocks = Collections.min(allowed.values());
    allowed.values().removeIf(count -> count != blocks);
    int warps = blocks * warpsPerBlock;
    return new Occupancy(
        blockSize,
        blocks,
        warps,
        (double) warps * WARP / sm.maxThreads(),
        Collections.unmodifiableSet(allowed.keySet()));
  }

  /** For each multiple of the warp size that the kernel's launch bounds allow. */
  public static List<Occupancy> curve(Kernel kernel, Multiprocessor sm, int dynamicSharedMemory) {
    return IntStream.rangeClosed(1, roundUp(kernel.maxThreads(), WARP) / WARP)
        .mapToObj(
            warps ->
                of(kernel, sm, Math.min(warps * WARP, kernel.maxThreads()), dynamicSharedMemory))
        .toList();
  }

  /** The most threads that a block can have with this many registers for each. */
  public static int largestBlock(int registers) {
    return Math.min(MAX_BLOCK_SIZE, warpsFor(registers, 4) * WARP);
  }

  /** A warp's registers all lie in one of the multiprocessor's register files. */
  private static int warpsFor(int registers, int files) {
    return REGISTERS / files / roundUp(Math.max(registers, 1) * WARP, REGISTER_UNIT) * files;
  }

  private static int roundUp(int value, int unit) {
    return (value + unit - 1) / unit * unit;
  }
}
