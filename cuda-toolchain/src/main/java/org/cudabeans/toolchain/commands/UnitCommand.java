package org.cudabeans.toolchain.commands;

import java.nio.file.Path;
import java.util.List;

/**
 * How a build compiles one source, reduced to what changes the meaning of its code.
 *
 * @param cuda whether it is compiled as CUDA
 * @param flags as nvcc takes them, one word each, with absolute paths and no architecture
 * @param architectures those that the build names, 86 standing for sm_86
 */
public record UnitCommand(
    Path file, boolean cuda, List<String> flags, List<Integer> architectures) {
  /** The same flags for a file that the build does not mention. */
  public UnitCommand applyTo(Path other, boolean asCuda) {
    return new UnitCommand(other, asCuda, flags, architectures);
  }
}
