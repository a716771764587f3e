package org.cudabeans.toolchain.toolkit;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.store.CacheKey;

/**
 * The tool collections of a machine. Every method may start processes. Changes are saved at once,
 * except in a {@link CollectionDraft}.
 */
public final class ToolCollections {
  private final Machine machine;
  private final CollectionStore store;

  private final boolean proving;

  public ToolCollections(Machine machine) {
    this(machine, new CollectionStore(machine));
  }

  ToolCollections(Machine machine, CollectionStore store) {
    this(machine, store, true);
  }

  private ToolCollections(Machine machine, CollectionStore store, boolean proving) {
    this.machine = machine;
    this.store = store;
    this.proving = proving;
  }

  /**
   * Resolves to a pair that was never tried as if it worked, which saves seconds. That is good
   * enough to read headers by, and not to build with.
   */
  public ToolCollections withoutProofs() {
    return new ToolCollections(machine, store, false);
  }

  /** Where {@code choice} leaves it open, a toolkit that {@code suits} is preferred. */
  public ToolCollection resolve(ToolChoice choice, Predicate<Toolkit> suits) throws CudaException {
    Survey survey = new Survey(machine, store, proving);
    try {
      return resolve(choice, suits, survey);
    } catch (CudaException failure) {
      if (survey.answers().forgetRecalledFailures()) {
        return resolve(choice, suits, new Survey(machine, store));
      }
      throw failure;
    }
  }

  public ToolCollection resolve(ToolChoice choice) throws CudaException {
    return resolve(choice, toolkit -> true);
  }

  private ToolCollection resolve(ToolChoice choice, Predicate<Toolkit> suits, Survey survey)
      throws CudaException {
    if (choice instanceof ToolChoice.Named named) {
      return survey.pair(new Selection(survey).named(named.name()));
    }
    if (choice instanceof ToolChoice.At at) {
      return survey.pair(survey.look(nvccAt(at.place())));
    }
    return new Selection(survey).preferred(suits);
  }

  /** Why {@code choice} means nothing on this machine. Never runs a path that it names. */
  public Optional<String> vanished(ToolChoice choice) throws CudaException {
    try {
      if (choice instanceof ToolChoice.At at) {
        nvccAt(at.place());
      } else if (choice instanceof ToolChoice.Named named) {
        Survey survey = new Survey(machine, store);
        survey.read(new Selection(survey).named(named.name()).nvcc());
      }
      return Optional.empty();
    } catch (VanishedToolsException e) {
      return Optional.ofNullable(e.getMessage());
    }
  }

  /** Probes what it has not probed before, which takes about a second for each toolkit. */
  public List<ListedCollection> list() throws CudaException {
    Survey survey = new Survey(machine, store);
    Map<String, Survey.Found> all = new Selection(survey).byName();
    boolean defaultOpen = all.values().stream().noneMatch(Survey.Found::isChosenDefault);
    List<ListedCollection> rows = new ArrayList<>();
    for (Map.Entry<String, Survey.Found> row : all.entrySet()) {
      Survey.Found found = row.getValue();
      Optional<ToolCollection> tools = Optional.empty();
      Optional<String> problem = Optional.empty();
      try {
        tools = Optional.of(survey.pair(found));
      } catch (CudaException e) {
        problem = Optional.ofNullable(e.getMessage());
      }
      boolean isDefault = found.isChosenDefault() || (defaultOpen && tools.isPresent());
      defaultOpen &= !isDefault;
      rows.add(
          new ListedCollection(
              row.getKey(),
              found.nvcc(),
              found.toolkit(),
              tools,
              problem,
              found.chosenHostCompiler(),
              isDefault));
    }
    return rows;
  }

  /** Like {@link #list}, but asks and probes every tool again. */
  public List<ListedCollection> rescan() throws CudaException {
    new ToolAnswers(machine).forgetAll();
    return list();
  }

  public ListedCollection named(String name) throws CudaException {
    Path nvcc = new Selection(new Survey(machine, store)).named(name).nvcc();
    return list().stream().filter(row -> row.nvcc().equals(nvcc)).findFirst().orElseThrow();
  }

  /** Adds the toolkit in a folder, or an nvcc, also one that was removed. */
  public void add(Path place) throws CudaException {
    Path nvcc = nvccAt(place.toAbsolutePath().normalize());
    store.set(nvcc, Optional.of(new Survey(machine, store).read(nvcc)), "removed", "");
  }

  /** Takes it off the list for good; nothing is uninstalled. */
  public void remove(ListedCollection collection) throws CudaException {
    store.set(collection.nvcc(), collection.toolkit(), "removed", "true");
  }

  public void rename(ListedCollection collection, String name) throws CudaException {
    String wanted = name.strip();
    if (wanted.isEmpty() || wanted.chars().anyMatch(Character::isISOControl)) {
      throw new CudaException("A tool collection needs a name of one line.");
    }
    if (list().stream()
        .anyMatch(
            other ->
                other.name().equalsIgnoreCase(wanted) && !other.nvcc().equals(collection.nvcc()))) {
      throw new CudaException("Another tool collection is already called \"" + wanted + "\".");
    }
    store.set(collection.nvcc(), collection.toolkit(), "name", wanted);
  }

  public void setDefault(ListedCollection collection) throws CudaException {
    if (collection.problem().isPresent()) {
      throw new CudaException(
          collection.name() + " cannot be the default. " + collection.problem().get());
    }
    store.setDefault(collection.nvcc(), collection.toolkit());
  }

  /** Empty returns to automatic pairing. */
  public void setHostCompiler(ListedCollection collection, Optional<Path> compiler)
      throws CudaException {
    store.set(
        collection.nvcc(),
        collection.toolkit(),
        "hostCompiler",
        compiler.map(Path::toString).orElse(""));
  }

  /** The C++ compilers that could be chosen for a toolkit. */
  public List<HostCompiler> hostCompilers(Toolkit toolkit) throws CudaException {
    HostCompilers compilers = new HostCompilers(machine, new ToolAnswers(machine));
    List<HostCompiler> found = new ArrayList<>();
    for (Path program : compilers.candidates(toolkit.binFolder())) {
      compilers.identify(program).ifPresent(found::add);
    }
    return found;
  }

  /** An nvcc that is new enough, whether or not a host compiler suits it. */
  public Optional<Path> supportedNvcc() throws CudaException {
    return new Survey(machine, store)
        .all()
        .flatMap(found -> found.toolkit().stream())
        .filter(toolkit -> toolkit.release().isSupported())
        .map(Toolkit::nvcc)
        .findFirst();
  }

  /** What a program prints for --version, remembered until it changes. */
  public static String version(Path program, Machine machine) throws CudaException {
    return new ToolAnswers(machine)
        .remembered(new CacheKey().addFile(program), List.of(program.toString(), "--version"))
        .output();
  }

  private Path nvccAt(Path place) throws VanishedToolsException {
    return ToolkitPlaces.nvccIn(place, machine)
        .orElseThrow(() -> new VanishedToolsException("There is no nvcc at " + place + "."));
  }
}
