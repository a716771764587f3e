package org.cudabeans.support.properties;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.project.ProjectSettings;
import org.cudabeans.toolchain.project.Setting;
import org.cudabeans.toolchain.toolkit.ToolChoice;

/** A project's settings while the dialog edits them, and the scope that it shows. */
final class Draft {
  private record Key(Setting setting, Scope scope) {}

  private final ProjectSettings settings;
  private final Map<Key, String> stored = new HashMap<>();
  private final Map<Key, String> edited = new HashMap<>();
  private final List<Runnable> listeners = new ArrayList<>();
  private Scope scope = Scope.ALL;

  /** Reads the disk, and fails if a settings file is damaged. */
  Draft(ProjectSettings settings) throws CudaException {
    this.settings = settings;
    settings.verify();
    for (Scope level : Scope.values()) {
      for (Setting setting : Setting.values()) {
        stored.put(
            new Key(setting, level), settings.stored(setting, level.configuration()).orElse(""));
      }
    }
    edited.putAll(stored);
  }

  /** Calls {@code listener} now, and after every edit or change of scope. */
  void follow(Runnable listener) {
    listeners.add(listener);
    listener.run();
  }

  Scope scope() {
    return scope;
  }

  void show(Scope chosen) {
    if (chosen != scope) {
      scope = chosen;
      listeners.forEach(Runnable::run);
    }
  }

  /** What is set at exactly this level, or empty text. */
  String value(Setting setting, Scope level) {
    return edited.getOrDefault(new Key(setting, level), "");
  }

  String value(Setting setting) {
    return value(setting, scope);
  }

  void set(Setting setting, String value) {
    if (!value.equals(edited.put(new Key(setting, scope), value))) {
      listeners.forEach(Runnable::run);
    }
  }

  /** What the shown configuration gets where it sets nothing itself. */
  String inherited(Setting setting) {
    boolean replaced = setting == Setting.NVCC && !value(Setting.TOOL_COLLECTION).isBlank();
    return scope == Scope.ALL || replaced ? "" : value(setting, Scope.ALL).strip();
  }

  String effective(Setting setting) {
    return value(setting).isBlank() ? inherited(setting) : value(setting).strip();
  }

  /** Whether the alternate nvcc that is shown was saved, and not typed a moment ago. */
  boolean isNvccStored() {
    Scope level = value(Setting.NVCC).isBlank() ? Scope.ALL : scope;
    return value(Setting.NVCC, level).equals(stored.get(new Key(Setting.NVCC, level)));
  }

  ToolChoice tools(Path folder) {
    String nvcc = effective(Setting.NVCC);
    if (!nvcc.isEmpty() && Setting.NVCC.problem(nvcc).isEmpty()) {
      return new ToolChoice.At(folder.resolve(nvcc).normalize());
    }
    String name = effective(Setting.TOOL_COLLECTION);
    return name.isEmpty() ? ToolChoice.DEFAULT : new ToolChoice.Named(name);
  }

  /** Writes only what was changed, so that changes made elsewhere meanwhile stay. */
  void save() throws CudaException {
    for (Scope level : Scope.values()) {
      for (Setting setting : Setting.values()) {
        String value = value(setting, level).strip();
        if (!value.equals(stored.getOrDefault(new Key(setting, level), "").strip())) {
          settings.store(setting, level.configuration(), value);
        }
      }
    }
  }
}
