package org.cudabeans.toolchain.toolkit;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.host.Machine;

/** Finds what to build with. Every method may start processes. */
public final class ToolCollections {
  private final Machine machine;
  private final ToolAnswers answers;

  public ToolCollections(Machine machine) {
    this.machine = machine;
    answers = new ToolAnswers(machine);
  }

  /** The first toolkit of a supported release. */
  public ToolCollection preferred() throws CudaException {
    for (Path nvcc : ToolkitPlaces.nvccPrograms(machine)) {
      Optional<Release> release = release(nvcc);
      if (release.isPresent() && !release.get().isBefore(Release.OLDEST_SUPPORTED)) {
        return at(nvcc);
      }
    }
    throw new MissingToolException(
        MissingToolException.Tool.NVCC,
        "No nvcc of release 12 or later was found: run \"cudabeans setup\", or install the CUDA"
            + " Toolkit from https://developer.nvidia.com/cuda-downloads.");
  }

  /** The toolkit at {@code place}: its folder, or its nvcc. */
  public ToolCollection at(Path place) throws CudaException {
    Path nvcc = Files.isDirectory(place) ? place.resolve("bin/nvcc") : place;
    Release release =
        release(nvcc)
            .orElseThrow(() -> new CudaException("There is no working nvcc at " + place + "."));
    Path compiler =
        machine
            .program("g++")
            .orElseThrow(
                () ->
                    new MissingToolException(
                        MissingToolException.Tool.HOST_COMPILER,
                        "No g++ was found, and nvcc needs one: install it with \"sudo apt install g++\"."));
    return new ToolCollection(new ToolkitReader(answers).read(nvcc, release, compiler), compiler);
  }

  public Path make() throws CudaException {
    return machine
        .program("make")
        .orElseThrow(
            () ->
                new MissingToolException(
                    MissingToolException.Tool.MAKE,
                    "No make was found: install it with \"sudo apt install make\"."));
  }

  private Optional<Release> release(Path nvcc) throws CudaException {
    return Release.ofNvccVersion(answers.run(List.of(nvcc.toString(), "--version")).output());
  }
}
