package org.cudabeans.toolchain;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** A failure whose message is written for the user, who is shown it as it is. */
public class CudaException extends Exception {
  public CudaException(String message) {
    super(message);
  }

  /** Completes {@code attempt}, such as "Cannot write FILE", with the reason the system gave. */
  public CudaException(String attempt, IOException cause) {
    super(attempt + ": " + reason(cause) + ".", cause);
  }

  private static String reason(IOException failure) {
    if (failure instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (failure instanceof NoSuchFileException missing) {
      return missing.getFile() + " does not exist";
    }
    if (failure instanceof FileAlreadyExistsException existing) {
      return existing.getFile() + " is in the way";
    }
    if (failure instanceof FileSystemException system && system.getReason() != null) {
      return system.getReason();
    }
    return String.valueOf(failure.getMessage());
  }
}
