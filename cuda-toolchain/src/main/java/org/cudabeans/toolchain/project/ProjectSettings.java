package org.cudabeans.toolchain.project;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.device.Device;
import org.cudabeans.toolchain.plan.Shell;
import org.cudabeans.toolchain.store.AtomicFiles;
import org.cudabeans.toolchain.store.SettingsFile;
import org.cudabeans.toolchain.toolkit.ToolChoice;

/** What a project remembers. Every call reads or writes the disk. */
public final class ProjectSettings {
  /** Belongs in version control. */
  public static final String SHARED_FILE = "nbproject/cuda.properties";

  /** Paths and choices of one machine. */
  public static final String PRIVATE_FILE = "nbproject/private/cuda.properties";

  private static final String EMU = "emu";
  private static final String HOST = "host";
  private static final String CONFIGURATION = "configuration";

  private final Path folder;
  private final SettingsFile shared;
  private final SettingsFile local;

  public ProjectSettings(Path projectFolder) {
    folder = projectFolder;
    shared = new SettingsFile(projectFolder.resolve(SHARED_FILE));
    local = new SettingsFile(projectFolder.resolve(PRIVATE_FILE));
  }

  public Path folder() {
    return folder;
  }

  /** Marks a new folder as a project. */
  public void create() throws CudaException {
    shared.change(Map.of(), Set.of());
  }

  /** Fails if a settings file is damaged or from a newer release. */
  public void verify() throws CudaException {
    shared.read();
    local.read();
  }

  /** What was set at exactly this level: for one configuration or, if empty, for the project. */
  public Optional<String> stored(Setting setting, Optional<Configuration> scope)
      throws CudaException {
    String key = setting.key(scope);
    String value = local.read().get(key);
    return Optional.ofNullable(value != null ? value : shared.read().get(key))
        .filter(text -> !text.isEmpty());
  }

  /** What applies to a configuration: its own values, else the project's. */
  public Configured configured(Configuration configuration) throws CudaException {
    Map<Setting, String> values = new EnumMap<>(Setting.class);
    Map<SettingsFile, Map<String, String>> files =
        Map.of(shared, shared.read(), local, local.read());
    for (Optional<Configuration> scope :
        List.of(Optional.<Configuration>empty(), Optional.of(configuration))) {
      for (SettingsFile file : List.of(shared, local)) {
        for (Setting setting : Setting.values()) {
          String value =
              files.getOrDefault(file, Map.of()).getOrDefault(setting.key(scope), "").strip();
          Optional<String> problem = setting.problem(value);
          if (problem.isPresent()) {
            throw new CudaException(
                file.path() + " has a wrong " + setting.key(scope) + ": " + problem.get());
          }
          if (!value.isEmpty()) {
            values.put(setting, value);
          }
        }
      }
    }
    return new Configured(folder, values);
  }

  /** An empty value takes the setting away at this level. */
  public void store(Setting setting, Optional<Configuration> scope, String value)
      throws CudaException {
    String key = setting.key(scope);
    Optional<String> problem = setting.problem(value);
    if (problem.isPresent()) {
      throw new CudaException(problem.get());
    }
    verify();
    for (SettingsFile file : List.of(shared, local)) {
      if (!value.isEmpty() && setting.isShared() == file.equals(shared)) {
        set(file, key, value);
      } else if (file.read().containsKey(key)) {
        file.change(Map.of(), Set.of(key));
      }
    }
  }

  /** Makes {@code value} apply to a configuration: as its own if it has one, else the project's. */
  public void storeFor(Configuration configuration, Setting setting, String value)
      throws CudaException {
    Optional<Configuration> own = Optional.of(configuration);
    store(setting, stored(setting, own).isPresent() ? own : Optional.empty(), value);
  }

  /** The tools that a configuration names. A path among them must not be run before trust. */
  public ToolChoice tools(Configuration configuration) throws CudaException {
    for (Optional<Configuration> scope :
        List.of(Optional.of(configuration), Optional.<Configuration>empty())) {
      Optional<String> nvcc = stored(Setting.NVCC, scope);
      if (nvcc.isPresent()) {
        return new ToolChoice.At(folder.resolve(nvcc.get()).normalize());
      }
      Optional<String> name = stored(Setting.TOOL_COLLECTION, scope);
      if (name.isPresent()) {
        return new ToolChoice.Named(name.get());
      }
    }
    return ToolChoice.DEFAULT;
  }

  public void setTools(Optional<Configuration> scope, ToolChoice choice) throws CudaException {
    store(Setting.NVCC, scope, choice instanceof ToolChoice.At at ? at.place().toString() : "");
    store(
        Setting.TOOL_COLLECTION,
        scope,
        choice instanceof ToolChoice.Named named ? named.name() : "");
  }

  /** Makes {@code device} the one to build for and run on; the emulated one turns emu=1 on. */
  public void chooseDevice(Device device) throws CudaException {
    if (!device.isEmulated()) {
      store(Setting.DEVICE, Optional.empty(), device.uuid());
    }
    setTarget(device.isEmulated() ? Target.EMULATOR : Target.GPU);
  }

  public void addInclude(Path include) throws CudaException {
    Path portable =
        include.startsWith(folder) ? Path.of(".").resolve(folder.relativize(include)) : include;
    String before = stored(Setting.INCLUDES, Optional.empty()).orElse("");
    store(
        Setting.INCLUDES,
        Optional.empty(),
        (before + " " + Shell.quote(portable.toString())).strip());
  }

  /** The emu=1 toggle; empty until the user has flipped it. */
  public Optional<Target> target() throws CudaException {
    String value = local.read().getOrDefault(EMU, "");
    return switch (value.toLowerCase(Locale.ROOT)) {
      case "" -> Optional.empty();
      case "1", "true" -> Optional.of(Target.EMULATOR);
      case "0", "false" -> Optional.of(Target.GPU);
      default -> throw local.damaged(EMU + " is \"" + value + "\", not 0 or 1");
    };
  }

  public void setTarget(Target target) throws CudaException {
    set(local, EMU, target == Target.EMULATOR ? "1" : "0");
  }

  /** Where the project runs while emu=1 is off; empty for this machine. */
  public Optional<String> host() throws CudaException {
    return Optional.ofNullable(local.read().get(HOST)).filter(name -> !name.isEmpty());
  }

  /** A GPU that was chosen on one machine means nothing on another. */
  public void setHost(Optional<String> host) throws CudaException {
    if (!host.equals(host())) {
      store(Setting.DEVICE, Optional.empty(), "");
      set(local, HOST, host.orElse(""));
    }
  }

  public Configuration configuration() throws CudaException {
    String value = local.read().getOrDefault(CONFIGURATION, Configuration.RELEASE.key());
    for (Configuration configuration : Configuration.values()) {
      if (configuration.key().equalsIgnoreCase(value)) {
        return configuration;
      }
    }
    throw local.damaged(CONFIGURATION + " is \"" + value + "\", not release or debug");
  }

  public void setConfiguration(Configuration configuration) throws CudaException {
    set(local, CONFIGURATION, configuration.key());
  }

  private void set(SettingsFile file, String key, String value) throws CudaException {
    boolean first = file.equals(local) && !Files.exists(file.path());
    file.set(key, value);
    if (first) {
      // Keeps the folder out of version control without an edit to the user's own .gitignore.
      Path ignore = file.path().resolveSibling(".gitignore");
      try {
        AtomicFiles.write(ignore, "*\n");
      } catch (IOException e) {
        throw new CudaException("Cannot write " + ignore, e);
      }
    }
  }
}
