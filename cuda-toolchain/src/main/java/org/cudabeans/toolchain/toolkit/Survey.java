package org.cudabeans.toolchain.toolkit;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.store.Folders;

/** One look at a machine's toolkits, by one thread. */
final class Survey {
  private final ToolAnswers answers;
  private final ToolkitReader reader;
  private final Pairing pairing;

  Survey(Machine machine) {
    answers = new ToolAnswers(machine);
    HostCompilers compilers = new HostCompilers(machine, answers);
    reader = new ToolkitReader(machine, answers, compilers);
    pairing = new Pairing(machine, answers, compilers);
  }

  ToolAnswers answers() {
    return answers;
  }

  Toolkit read(Path nvcc) throws CudaException {
    return reader.read(nvcc);
  }

  ToolCollection pair(Toolkit toolkit, Optional<Path> hostCompiler) throws CudaException {
    return pairing.pair(toolkit, hostCompiler);
  }

  /** Each toolkit once, however many links and wrappers lead to it; read only when reached. */
  Stream<Toolkit> toolkits(Stream<Path> programs) {
    Set<Path> seen = new HashSet<>();
    return programs
        .filter(nvcc -> !seen.contains(realFolder(nvcc)))
        .flatMap(nvcc -> readable(nvcc).stream())
        .filter(toolkit -> seen.add(toolkit.binFolder()));
  }

  private Optional<Toolkit> readable(Path nvcc) {
    try {
      return Optional.of(read(nvcc));
    } catch (CudaException notAToolkit) {
      return Optional.empty();
    }
  }

  private static Path realFolder(Path nvcc) {
    try {
      return Folders.parent(nvcc.toRealPath());
    } catch (IOException gone) {
      return nvcc;
    }
  }
}
