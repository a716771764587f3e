package org.cudabeans.emulator.ptx;

/** PTX that is malformed, or that the emulator cannot run. The message is for users. */
public final class PtxException extends RuntimeException {
  public PtxException(String message) {
    super(message);
  }

  public PtxException(int line, String message) {
    this("line " + line + " of the PTX: " + message);
  }
}
