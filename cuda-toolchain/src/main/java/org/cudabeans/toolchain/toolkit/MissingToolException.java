package org.cudabeans.toolchain.toolkit;

import java.nio.file.Path;
import java.util.Optional;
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

  /** {@code where} is as {@code Site} words it. */
  public static Path requireMake(Optional<Path> found, String where) throws MissingToolException {
    return found.orElseThrow(
        () ->
            new MissingToolException(
                Tool.MAKE,
                "No make was found" + where + ": install it with \"sudo apt install make\"."));
  }

  public Tool tool() {
    return tool;
  }
}
