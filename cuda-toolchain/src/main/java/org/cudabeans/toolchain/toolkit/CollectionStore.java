package org.cudabeans.toolchain.toolkit;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.store.CacheKey;
import org.cudabeans.toolchain.store.Folders;
import org.cudabeans.toolchain.store.SettingsFile;

/** What the user changed in the list of tool collections. Discovery supplies the rest each time. */
final class CollectionStore {
  private static final String DEFAULT = "default";
  private static final Pattern NVCC_KEY = Pattern.compile("collection\\.([^.]+)\\.nvcc");

  /**
   * The user's choices about one toolkit.
   *
   * @param binFolder recognises it behind another link or wrapper
   */
  record Entry(
      String id,
      Path nvcc,
      Path binFolder,
      Optional<String> name,
      Optional<Path> hostCompiler,
      boolean removed,
      boolean isDefault) {}

  private final SettingsFile file;

  /** What a draft has not saved yet; an empty value clears its key. */
  private final Map<String, String> held = new HashMap<>();

  private final boolean isDraft;

  CollectionStore(Machine machine) {
    this(machine, false);
  }

  CollectionStore(Machine machine, boolean isDraft) {
    this.isDraft = isDraft;
    file = new SettingsFile(machine.settingsFolder().resolve("tool-collections.properties"));
  }

  List<Entry> entries() throws CudaException {
    Map<String, String> values = new TreeMap<>(file.read());
    values.putAll(held);
    List<Entry> entries = new ArrayList<>();
    for (Map.Entry<String, String> value : values.entrySet()) {
      Matcher nvccKey = NVCC_KEY.matcher(value.getKey());
      if (nvccKey.matches()) {
        String id = nvccKey.group(1);
        Function<String, Optional<String>> field =
            name -> Optional.ofNullable(values.get(key(id, name))).filter(text -> !text.isEmpty());
        try {
          Path nvcc = Path.of(value.getValue());
          entries.add(
              new Entry(
                  id,
                  nvcc,
                  field.apply("bin").map(Path::of).orElse(Folders.parent(nvcc)),
                  field.apply("name"),
                  field.apply("hostCompiler").map(Path::of),
                  field.apply("removed").isPresent(),
                  id.equals(values.get(DEFAULT))));
        } catch (InvalidPathException e) {
          throw file.damaged(e.getInput() + " is not a path");
        }
      }
    }
    return entries;
  }

  static Optional<Entry> find(List<Entry> entries, Path nvcc, Optional<Toolkit> toolkit) {
    // A link such as /usr/local/cuda may lead to another toolkit by now, which the choices were not
    // for.
    return entries.stream()
        .filter(
            entry ->
                toolkit
                    .map(known -> entry.binFolder().equals(known.binFolder()))
                    .orElse(entry.nvcc().equals(nvcc)))
        .findFirst();
  }

  /** Sets one field of a toolkit's entry; an empty value clears it. */
  void set(Path nvcc, Optional<Toolkit> toolkit, String field, String value) throws CudaException {
    String key = key(ensureEntry(nvcc, toolkit), field);
    change(Map.of(key, value));
  }

  void setDefault(Path nvcc, Optional<Toolkit> toolkit) throws CudaException {
    change(Map.of(DEFAULT, ensureEntry(nvcc, toolkit)));
  }

  boolean holdsChanges() {
    return !held.isEmpty();
  }

  void saveHeld() throws CudaException {
    if (holdsChanges()) {
      write(held);
      held.clear();
    }
  }

  void dropHeld() {
    held.clear();
  }

  private void change(Map<String, String> values) throws CudaException {
    if (isDraft) {
      held.putAll(values);
    } else {
      write(values);
    }
  }

  private void write(Map<String, String> values) throws CudaException {
    Map<String, String> kept = new HashMap<>(values);
    kept.values().removeIf(String::isEmpty);
    file.change(kept, values.keySet());
  }

  private String ensureEntry(Path nvcc, Optional<Toolkit> toolkit) throws CudaException {
    Optional<Entry> existing = find(entries(), nvcc, toolkit);
    if (existing.isPresent()) {
      return existing.get().id();
    }
    Path bin = toolkit.map(Toolkit::binFolder).orElse(Folders.parent(nvcc));
    String id = new CacheKey().add(bin).name().substring(0, 8);
    change(Map.of(key(id, "nvcc"), nvcc.toString(), key(id, "bin"), bin.toString()));
    return id;
  }

  private static String key(String id, String field) {
    return "collection." + id + "." + field;
  }
}
