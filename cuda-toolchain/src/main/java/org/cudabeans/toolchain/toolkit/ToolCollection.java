package org.cudabeans.toolchain.toolkit;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.cudabeans.toolchain.host.Machine;

/** A toolkit with a host compiler that it was proven to compile and link with. */
public record ToolCollection(Toolkit toolkit, HostCompiler hostCompiler) {
  /** The debugger for a GPU, which toolkits from conda and pip often lack. */
  public Optional<Path> cudaGdb(Machine machine) {
    return machine
        .program("cuda-gdb", List.of(toolkit.binFolder()))
        .or(() -> machine.program("cuda-gdb"));
  }
}
