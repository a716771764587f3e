package org.cudabeans.emulator;

/** The emulator could not be prepared. The message is one sentence for users. */
public final class EmulatorException extends Exception {
  public EmulatorException(String message) {
    super(message);
  }

  public EmulatorException(String message, Throwable cause) {
    super(message, cause);
  }
}
