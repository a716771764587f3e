package org.cudabeans.toolchain.build;

import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.device.GpuReport;

/** A run on the GPU was refused; emu=1 would work. */
public final class NoUsableGpuException extends CudaException {
  NoUsableGpuException(GpuReport.Unavailable obstacle) {
    super("Cannot run on a GPU: " + obstacle.cause() + ". " + obstacle.remedy());
  }
}
