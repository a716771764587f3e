package org.cudabeans.toolchain.build;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.cudabeans.toolchain.project.Configuration;
import org.cudabeans.toolchain.project.Target;

/**
 * The choices for one build or run.
 *
 * @param toolkit a toolkit's folder or nvcc, in place of the preferred one
 * @param nvccFlags added to every call of nvcc
 */
public record BuildOptions(
    Target target, Configuration configuration, Optional<Path> toolkit, List<String> nvccFlags) {
  public BuildOptions(Target target, Configuration configuration) {
    this(target, configuration, Optional.empty(), List.of());
  }

  /** The name of the output folder: release, debug, emurelease or emudebug. */
  public String variant() {
    return (target == Target.EMULATOR ? "emu" : "") + configuration.key();
  }
}
