package org.cudabeans.toolchain.project;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.store.SettingsFile;

/** What a project remembers. Every call reads or writes the disk. */
public final class ProjectSettings {
  /** Belongs in version control. */
  public static final String SHARED_FILE = "nbproject/cuda.properties";

  /** Paths and choices of one machine. */
  public static final String PRIVATE_FILE = "nbproject/private/cuda.properties";

  private static final String EMU = "emu";
  private static final String CONFIGURATION = "configuration";

  private final SettingsFile shared;
  private final SettingsFile local;

  public ProjectSettings(Path projectFolder) {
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
