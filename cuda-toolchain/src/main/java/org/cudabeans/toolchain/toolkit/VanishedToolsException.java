package org.cudabeans.toolchain.toolkit;

import org.cudabeans.toolchain.CudaException;

/** The tool collection or nvcc that was asked for is not on this machine. */
public final class VanishedToolsException extends CudaException {
  VanishedToolsException(String message) {
    super(message);
  }
}
