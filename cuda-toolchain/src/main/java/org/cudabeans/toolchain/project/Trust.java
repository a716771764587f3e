package org.cudabeans.toolchain.project;

import java.io.IOException;
import java.nio.file.Path;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.store.SettingsFile;

/**
 * The folders whose code the user has agreed to run, by canonical path in the user's settings.
 * Creating or building a project is that agreement, and the IDE asks before a first build; work
 * that runs a project's code unasked must check here first.
 */
public final class Trust {
  private final SettingsFile file;

  public Trust(Machine machine) {
    file = new SettingsFile(machine.settingsFolder().resolve("trusted-projects.properties"));
  }

  public boolean covers(Path folder) throws CudaException {
    return file.read().containsKey(canonical(folder));
  }

  public void grant(Path folder) throws CudaException {
    if (!covers(folder)) {
      file.set(canonical(folder), "trusted");
    }
  }

  private static String canonical(Path folder) throws CudaException {
    try {
      return folder.toRealPath().toString();
    } catch (IOException e) {
      throw new CudaException("Cannot open " + folder, e);
    }
  }
}
