package org.cudabeans.emulator;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The device that emulated programs see. The runtime's answers are generated from this class. */
public final class EmulatedDevice {
  public static final String NAME = "CudaBeans Emulated GPU";
  public static final long TOTAL_MEMORY_BYTES = 8L << 30;
  public static final int COMPUTE_CAPABILITY_MAJOR = 8;
  public static final int COMPUTE_CAPABILITY_MINOR = 0;

  private EmulatedDevice() {}

  /**
   * Returns the attributes by their driver API names, less {@code CU_DEVICE_ATTRIBUTE_}. One that
   * is absent is 0 on this device.
   */
  public static Map<String, Integer> attributes() {
    Map<String, Integer> all = new LinkedHashMap<>();
    all.put("COMPUTE_CAPABILITY_MAJOR", COMPUTE_CAPABILITY_MAJOR);
    all.put("COMPUTE_CAPABILITY_MINOR", COMPUTE_CAPABILITY_MINOR);
    // Each core runs one block at a time. A running program counts the cores that it may use.
    all.put("MULTIPROCESSOR_COUNT", Runtime.getRuntime().availableProcessors());
    all.put("WARP_SIZE", 32);
    all.put("MAX_THREADS_PER_BLOCK", 1024);
    all.put("MAX_BLOCK_DIM_X", 1024);
    all.put("MAX_BLOCK_DIM_Y", 1024);
    all.put("MAX_BLOCK_DIM_Z", 64);
    all.put("MAX_GRID_DIM_X", Integer.MAX_VALUE);
    all.put("MAX_GRID_DIM_Y", 65535);
    all.put("MAX_GRID_DIM_Z", 65535);
    all.put("MAX_THREADS_PER_MULTIPROCESSOR", 2048);
    all.put("MAX_BLOCKS_PER_MULTIPROCESSOR", 32);
    all.put("MAX_SHARED_MEMORY_PER_BLOCK", 48 << 10);
    all.put("MAX_SHARED_MEMORY_PER_BLOCK_OPTIN", 163 << 10);
    all.put("MAX_SHARED_MEMORY_PER_MULTIPROCESSOR", 164 << 10);
    all.put("RESERVED_SHARED_MEMORY_PER_BLOCK", 1 << 10);
    all.put("TOTAL_CONSTANT_MEMORY", 64 << 10);
    all.put("MAX_REGISTERS_PER_BLOCK", 65536);
    all.put("MAX_REGISTERS_PER_MULTIPROCESSOR", 65536);
    all.put("MAX_PITCH", Integer.MAX_VALUE);
    all.put("TEXTURE_ALIGNMENT", 512);
    all.put("TEXTURE_PITCH_ALIGNMENT", 32);
    // clock() counts nanoseconds. The memory figures are nominal: programs divide by them.
    all.put("CLOCK_RATE", 1_000_000);
    all.put("MEMORY_CLOCK_RATE", 1_600_000);
    all.put("GLOBAL_MEMORY_BUS_WIDTH", 128);
    all.put("L2_CACHE_SIZE", 4 << 20);
    all.put("SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO", 2);
    all.put("GLOBAL_L1_CACHE_SUPPORTED", 1);
    all.put("LOCAL_L1_CACHE_SUPPORTED", 1);
    all.put("UNIFIED_ADDRESSING", 1);
    all.put("CAN_MAP_HOST_MEMORY", 1);
    all.put("MANAGED_MEMORY", 1);
    all.put("CONCURRENT_MANAGED_ACCESS", 1);
    all.put("COOPERATIVE_LAUNCH", 1);
    all.put("CONCURRENT_KERNELS", 1);
    all.put("GPU_OVERLAP", 1);
    all.put("ASYNC_ENGINE_COUNT", 2);
    all.put("STREAM_PRIORITIES_SUPPORTED", 1);
    all.put("COMPUTE_PREEMPTION_SUPPORTED", 1);
    all.put("MEMORY_POOLS_SUPPORTED", 1);
    all.put("HOST_REGISTER_SUPPORTED", 1);
    all.put("CAN_USE_HOST_POINTER_FOR_REGISTERED_MEM", 1);
    all.put("MAX_PERSISTING_L2_CACHE_SIZE", 3 << 20);
    all.put("MAX_ACCESS_POLICY_WINDOW_SIZE", (128 << 20) - 4096);
    addTextureLimits(all);
    return Collections.unmodifiableMap(all);
  }

  private static void addTextureLimits(Map<String, Integer> all) {
    all.put("SURFACE_ALIGNMENT", 512);
    all.put("MAXIMUM_TEXTURE1D_WIDTH", 131072);
    all.put("MAXIMUM_SURFACE1D_WIDTH", 32768);
    for (String kind : List.of("MAXIMUM_TEXTURE", "MAXIMUM_SURFACE")) {
      all.put(kind + "2D_WIDTH", 131072);
      all.put(kind + "2D_HEIGHT", 65536);
      all.put(kind + "3D_WIDTH", 16384);
      all.put(kind + "3D_HEIGHT", 16384);
      all.put(kind + "3D_DEPTH", 16384);
      all.put(kind + "1D_LAYERED_WIDTH", 32768);
      all.put(kind + "1D_LAYERED_LAYERS", 2048);
      all.put(kind + "2D_LAYERED_WIDTH", 32768);
      all.put(kind + "2D_LAYERED_HEIGHT", 32768);
      all.put(kind + "2D_LAYERED_LAYERS", 2048);
      all.put(kind + "CUBEMAP_WIDTH", 32768);
      all.put(kind + "CUBEMAP_LAYERED_WIDTH", 32768);
      all.put(kind + "CUBEMAP_LAYERED_LAYERS", 2046);
    }
    all.put("MAXIMUM_TEXTURE3D_WIDTH_ALTERNATE", 8192);
    all.put("MAXIMUM_TEXTURE3D_HEIGHT_ALTERNATE", 8192);
    all.put("MAXIMUM_TEXTURE3D_DEPTH_ALTERNATE", 32768);
    all.put("MAXIMUM_TEXTURE2D_GATHER_WIDTH", 32768);
    all.put("MAXIMUM_TEXTURE2D_GATHER_HEIGHT", 32768);
    all.put("MAXIMUM_TEXTURE1D_MIPMAPPED_WIDTH", 32768);
    all.put("MAXIMUM_TEXTURE2D_MIPMAPPED_WIDTH", 32768);
    all.put("MAXIMUM_TEXTURE2D_MIPMAPPED_HEIGHT", 32768);
    all.put("MAXIMUM_TEXTURE1D_LINEAR_WIDTH", 1 << 28);
    all.put("MAXIMUM_TEXTURE2D_LINEAR_WIDTH", 131072);
    all.put("MAXIMUM_TEXTURE2D_LINEAR_HEIGHT", 65000);
    all.put("MAXIMUM_TEXTURE2D_LINEAR_PITCH", 2097120);
  }
}
