package org.cudabeans.toolchain.toolkit;

import org.cudabeans.toolchain.CudaException;

/** A program that builds need is not installed. */
public final class MissingToolException extends CudaException {
  /** The tools that set-up can supply. */
  public enum Tool {
    NVCC,
    HOST_COMPILER,
    MAKE
  }

  private final Tool tool;

  MissingToolException(Tool tool, String message) {
    super(message);
    this.tool = tool;
  }

  public Tool tool() {
    return tool;
  }
}
