package org.cudabeans.toolchain.toolkit;

import java.nio.file.Path;
import java.util.Optional;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.host.Machine;

/** Finds what to build with. Every method may start processes. */
public final class ToolCollections {
  private final Machine machine;

  public ToolCollections(Machine machine) {
    this.machine = machine;
  }

  /** The first collection that works. */
  public ToolCollection preferred() throws CudaException {
    return persistently(this::firstWorking);
  }

  /** The toolkit at {@code place}: its folder, or its nvcc. */
  public ToolCollection at(Path place) throws CudaException {
    Path nvcc =
        ToolkitPlaces.nvccIn(place, machine)
            .orElseThrow(() -> new CudaException("There is no nvcc at " + place + "."));
    return persistently(survey -> survey.pair(survey.read(nvcc), Optional.empty()));
  }

  /** An nvcc that is new enough, whether or not a host compiler suits it. */
  public Optional<Path> supportedNvcc() {
    return new Survey(machine)
        .toolkits(ToolkitPlaces.nvccPrograms(machine))
        .filter(toolkit -> toolkit.release().isSupported())
        .map(Toolkit::nvcc)
        .findFirst();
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

  private ToolCollection firstWorking(Survey survey) throws CudaException {
    CudaException telling = null;
    boolean tellingIsSupported = false;
    for (Toolkit toolkit : survey.toolkits(ToolkitPlaces.nvccPrograms(machine)).toList()) {
      try {
        return survey.pair(toolkit, Optional.empty());
      } catch (CudaException refusal) {
        // What keeps a new toolkit from working matters more than that another is too old.
        if (telling == null || (!tellingIsSupported && toolkit.release().isSupported())) {
          telling = refusal;
          tellingIsSupported = toolkit.release().isSupported();
        }
      }
    }
    throw telling != null
        ? telling
        : new MissingToolException(
            MissingToolException.Tool.NVCC,
            "No nvcc was found: run \"cudabeans setup\", or install the CUDA Toolkit (release 12 or later) from https://developer.nvidia.com/cuda-downloads.");
  }

  private interface Search {
    ToolCollection in(Survey survey) throws CudaException;
  }

  private ToolCollection persistently(Search search) throws CudaException {
    Survey survey = new Survey(machine);
    try {
      return search.in(survey);
    } catch (CudaException failure) {
      if (survey.answers().forgetRecalledFailures()) {
        return search.in(new Survey(machine));
      }
      throw failure;
    }
  }
}
