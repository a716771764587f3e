package org.cudabeans.toolchain.toolkit;

import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.store.Disk;

/** A toolkit with a host compiler that it was proven to compile and link with. */
public record ToolCollection(Toolkit toolkit, HostCompiler hostCompiler) {
  /** What changes when one of them is upgraded in place, or gains or loses libraries. */
  public Map<Path, FileTime> changeTimes(Disk disk) throws CudaException {
    List<Path> parts =
        new ArrayList<>(
            List.of(toolkit.nvcc(), toolkit.binFolder().resolve("nvcc"), hostCompiler.path()));
    toolkit.libraryFolder().ifPresent(parts::add);
    return disk.changeTimes(parts);
  }
}
