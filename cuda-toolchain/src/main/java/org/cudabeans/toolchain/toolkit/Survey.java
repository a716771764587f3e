package org.cudabeans.toolchain.toolkit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.store.Folders;

/** One look at a machine's toolkits together with the user's choices, by one thread. */
final class Survey {
  /** A toolkit that was found or added, or the entry of one that no longer answers. */
  record Found(Path nvcc, Optional<Toolkit> toolkit, Optional<CollectionStore.Entry> entry) {
    boolean isChosenDefault() {
      return entry.filter(CollectionStore.Entry::isDefault).isPresent();
    }

    Optional<Path> chosenHostCompiler() {
      return entry.flatMap(CollectionStore.Entry::hostCompiler);
    }

    Optional<String> chosenName() {
      return entry.flatMap(CollectionStore.Entry::name);
    }

    /** The same on every machine with this release, so projects can share it. */
    String plainName() {
      return toolkit.map(known -> "CUDA " + known.release()).orElse("CUDA");
    }
  }

  private final Machine machine;
  private final List<CollectionStore.Entry> entries;
  private final ToolAnswers answers;
  private final ToolkitReader reader;
  private final Pairing pairing;

  Survey(Machine machine, CollectionStore store) throws CudaException {
    this(machine, store, true);
  }

  Survey(Machine machine, CollectionStore store, boolean proving) throws CudaException {
    this.machine = machine;
    entries = store.entries();
    answers = new ToolAnswers(machine);
    HostCompilers compilers = new HostCompilers(machine, answers);
    reader = new ToolkitReader(machine, answers, compilers);
    pairing = new Pairing(machine, answers, compilers, proving);
  }

  ToolAnswers answers() {
    return answers;
  }

  boolean hasChosenDefault() {
    return entries.stream().anyMatch(entry -> entry.isDefault() && !entry.removed());
  }

  /** Each toolkit once, however many links and wrappers lead to it; read only when reached. */
  Stream<Found> all() {
    Set<Path> seen = new HashSet<>();
    return Stream.concat(
            ToolkitPlaces.nvccPrograms(machine), entries.stream().map(Survey::currentNvcc))
        .filter(nvcc -> !seen.contains(realFolder(nvcc)))
        .map(this::look)
        .filter(found -> found.toolkit().isPresent() || found.entry().isPresent())
        .filter(
            found ->
                seen.add(found.toolkit().map(Toolkit::binFolder).orElse(realFolder(found.nvcc()))))
        .filter(found -> found.entry().filter(CollectionStore.Entry::removed).isEmpty());
  }

  private static Path currentNvcc(CollectionStore.Entry entry) {
    Path real = entry.binFolder().resolve(entry.nvcc().getFileName());
    boolean linkMoved =
        !Files.exists(entry.nvcc()) || !realFolder(entry.nvcc()).equals(entry.binFolder());
    return linkMoved && Files.exists(real) ? real : entry.nvcc();
  }

  Found look(Path nvcc) {
    Optional<Toolkit> toolkit;
    try {
      toolkit = Optional.of(read(nvcc));
    } catch (CudaException notAToolkit) {
      toolkit = Optional.empty();
    }
    return new Found(nvcc, toolkit, CollectionStore.find(entries, nvcc, toolkit));
  }

  Toolkit read(Path nvcc) throws CudaException {
    if (!Files.exists(nvcc)) {
      throw new VanishedToolsException(nvcc + " no longer exists.");
    }
    return reader.read(nvcc);
  }

  ToolCollection pair(Found found) throws CudaException {
    Toolkit toolkit = found.toolkit().isPresent() ? found.toolkit().get() : read(found.nvcc());
    return pairing.pair(toolkit, found.chosenHostCompiler());
  }

  private static Path realFolder(Path nvcc) {
    try {
      return Folders.parent(nvcc.toRealPath());
    } catch (IOException gone) {
      return nvcc;
    }
  }
}
