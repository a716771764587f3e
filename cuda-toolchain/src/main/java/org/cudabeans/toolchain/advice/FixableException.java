package org.cudabeans.toolchain.advice;

import org.cudabeans.toolchain.CudaException;

/** A refusal that comes with a fix to offer. */
public final class FixableException extends CudaException {
  private final Remedy remedy;

  public FixableException(String message, Remedy remedy) {
    super(message);
    this.remedy = remedy;
  }

  public Remedy remedy() {
    return remedy;
  }
}
