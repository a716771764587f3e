package org.cudabeans.toolchain.plan;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * One process to start, as a value.
 *
 * @param arguments the program and its arguments; no shell sees them
 * @param environment variables to set over the inherited ones
 */
public record Plan(List<String> arguments, Path folder, Map<String, String> environment) {
  public Plan {
    arguments = List.copyOf(arguments);
    environment = Map.copyOf(environment);
  }

  /** The command as a user could paste it into a shell. */
  public String commandLine() {
    return Shell.join(arguments);
  }
}
