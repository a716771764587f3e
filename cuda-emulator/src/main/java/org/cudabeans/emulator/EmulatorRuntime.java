package org.cudabeans.emulator;

import java.nio.file.Path;
import java.util.function.Consumer;

/** The shared library that stands in for {@code libcudart} in an emulated program. */
public final class EmulatorRuntime {
  private EmulatorRuntime() {}

  /** Returns the library to link with, and compiles it on first use. */
  public static Path library(RuntimeRequest request, Consumer<String> progress)
      throws EmulatorException {
    throw new EmulatorException("This build of the emulator has no CUDA runtime.");
  }
}
