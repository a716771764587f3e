package org.cudabeans.toolchain.device;

import java.util.List;
import org.cudabeans.toolchain.toolkit.Release;

/** What the driver said when it was asked for its GPUs. */
public sealed interface GpuReport {
  /**
   * At least one GPU.
   *
   * @param driver the newest CUDA release that the driver supports
   */
  record Found(Release driver, List<Device> devices) implements GpuReport {}

  /**
   * No GPU can be used.
   *
   * @param cause a clause for users, such as "no NVIDIA driver is installed"
   */
  record Unavailable(String cause) implements GpuReport {}
}
