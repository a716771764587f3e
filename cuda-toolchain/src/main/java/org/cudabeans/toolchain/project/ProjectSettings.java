package org.cudabeans.toolchain.project;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.device.Device;
import org.cudabeans.toolchain.plan.Shell;
import org.cudabeans.toolchain.store.SettingsFile;
import org.cudabeans.toolchain.toolkit.ToolChoice;

/** What a project remembers. Every call reads or writes the disk. */
public final class ProjectSettings {
  /** Belongs in version control. */
  public static final String SHARED_FILE = "nbproject/cuda.properties";

  /** Paths and choices of one machine. */
  public static final String PRIVATE_FILE = "nbproject/private/cuda.properties";

  private static final String EMU = "emu";
  private static final String CONFIGURATION = "configuration";

  private final Path folder;
  private final SettingsFile shared;
  private final SettingsFile local;

  public ProjectSettings(Path projectFolder) {
    folder = projectFolder;
    shared = new SettingsFile(projectFolder.resolve(SHARED_FILE));
    local = new SettingsFile(projectFolder.resolve(PRIVATE_FILE));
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

  /** What applies to a configuration: its own value, else the project's. */
  public Optional<String> value(Setting setting, Configuration configuration) throws CudaException {
    Optional<String> own = stored(setting, Optional.of(configuration));
    return own.isPresent() ? own : stored(setting, Optional.empty());
  }

  /** An empty value takes the setting away at this level. */
  public void store(Setting setting, Optional<Configuration> scope, String value)
      throws CudaException {
    String key = setting.key(scope);
    verify();
    for (SettingsFile file : List.of(shared, local)) {
      if (!value.isEmpty() && setting.isShared() == file.equals(shared)) {
        file.set(key, value);
      } else if (file.read().containsKey(key)) {
        file.change(Map.of(), Set.of(key));
      }
    }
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

  /** The settings of a configuration as flags for nvcc. */
  public List<String> nvccFlags(Configuration configuration) throws CudaException {
    List<String> flags = new ArrayList<>();
    for (String include : Shell.split(value(Setting.INCLUDES, configuration).orElse(""))) {
      flags.add("-I" + folder.resolve(include).normalize());
    }
    if (value(Setting.SEPARABLE_COMPILATION, configuration)
        .filter(Boolean::parseBoolean)
        .isPresent()) {
      flags.add("-rdc=true");
    }
    return flags;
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
    local.set(EMU, target == Target.EMULATOR ? "1" : "0");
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
    local.set(CONFIGURATION, configuration.key());
  }
}
