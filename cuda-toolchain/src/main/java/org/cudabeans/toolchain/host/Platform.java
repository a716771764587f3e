package org.cudabeans.toolchain.host;

import org.cudabeans.toolchain.CudaException;

/** The operating system. WSL 2 counts as Linux. */
public enum Platform {
  LINUX,
  WINDOWS,
  OTHER;

  static Platform current() {
    String name = System.getProperty("os.name");
    if (name.startsWith("Windows")) {
      return WINDOWS;
    }
    return name.equals("Linux") ? LINUX : OTHER;
  }

  public String programFileName(String program) {
    return this == WINDOWS ? program + ".exe" : program;
  }

  public String pathSeparator() {
    return this == WINDOWS ? ";" : ":";
  }

  /** Fails where CudaBeans only edits, and says what to use instead. */
  public void requireBuilds() throws CudaException {
    if (this == WINDOWS) {
      throw new CudaException(
          "On Windows CudaBeans builds and runs inside WSL 2: run \"wsl --install\", then start"
              + " CudaBeans from the Linux shell.");
    }
    if (this == OTHER) {
      throw new CudaException(
          "NVIDIA ships no nvcc for this system: run CudaBeans on Linux or in a Linux virtual"
              + " machine, where emu=1 needs no GPU.");
    }
  }
}
