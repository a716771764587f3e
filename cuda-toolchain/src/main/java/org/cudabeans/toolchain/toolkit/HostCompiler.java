package org.cudabeans.toolchain.toolkit;

import java.nio.file.Path;

/**
 * A C++ compiler for nvcc to call.
 *
 * @param version such as 12.2.0
 */
public record HostCompiler(Path path, Family family, String version) {
  /** The kinds of compiler that nvcc accepts on Linux. */
  public enum Family {
    GCC,
    CLANG
  }

  public String displayName() {
    return (family == Family.GCC ? "g++ " : "clang++ ") + version;
  }
}
