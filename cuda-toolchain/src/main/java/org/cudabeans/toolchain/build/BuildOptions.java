package org.cudabeans.toolchain.build;

import java.util.List;
import java.util.Optional;
import org.cudabeans.toolchain.project.Configuration;
import org.cudabeans.toolchain.project.Target;
import org.cudabeans.toolchain.toolkit.ToolChoice;

/**
 * The choices for one build or run. The project's settings supply the rest.
 *
 * @param tools unless it is the default, in place of what the project names
 * @param nvccFlags added to every call of nvcc
 * @param program which of several programs, in place of the one that the project remembers
 */
public record BuildOptions(
    Target target,
    Configuration configuration,
    ToolChoice tools,
    List<String> nvccFlags,
    Optional<String> program) {
  public BuildOptions(Target target, Configuration configuration) {
    this(target, configuration, ToolChoice.DEFAULT, List.of(), Optional.empty());
  }

  public BuildOptions forDebugging() {
    return new BuildOptions(target, Configuration.DEBUG, tools, nvccFlags, program);
  }

  public BuildOptions withProgram(String name) {
    return new BuildOptions(target, configuration, tools, nvccFlags, Optional.of(name));
  }

  /** The name of the output folder: release, debug, emurelease or emudebug. */
  public String variant() {
    return (isEmulated() ? "emu" : "") + configuration.key();
  }

  boolean isEmulated() {
    return target == Target.EMULATOR;
  }

  boolean isDebug() {
    return configuration == Configuration.DEBUG;
  }
}
