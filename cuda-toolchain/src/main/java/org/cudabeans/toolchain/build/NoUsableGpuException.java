package org.cudabeans.toolchain.build;

import org.cudabeans.toolchain.CudaException;

/** A run on the GPU was refused; emu=1 would work. */
public final class NoUsableGpuException extends CudaException {
  NoUsableGpuException(String cause) {
    super("Cannot run on a GPU: " + cause + ".");
  }
}
