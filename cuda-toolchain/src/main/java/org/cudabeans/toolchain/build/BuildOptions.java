package org.cudabeans.toolchain.build;

import java.util.List;
import org.cudabeans.toolchain.project.Configuration;
import org.cudabeans.toolchain.project.Target;
import org.cudabeans.toolchain.toolkit.ToolChoice;

/**
 * The choices for one build or run. The project's settings supply the rest.
 *
 * @param tools unless it is the default, in place of what the project names
 * @param nvccFlags added to every call of nvcc
 */
public record BuildOptions(
    Target target, Configuration configuration, ToolChoice tools, List<String> nvccFlags) {
  public BuildOptions(Target target, Configuration configuration) {
    this(target, configuration, ToolChoice.DEFAULT, List.of());
  }

  /** The name of the output folder: release, debug, emurelease or emudebug. */
  public String variant() {
    return (target == Target.EMULATOR ? "emu" : "") + configuration.key();
  }
}
