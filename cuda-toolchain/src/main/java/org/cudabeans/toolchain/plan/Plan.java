package org.cudabeans.toolchain.plan;

import java.nio.file.Path;
import java.util.HashMap;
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

  /** The same, with more variables set. */
  public Plan with(Map<String, String> variables) {
    Map<String, String> all = new HashMap<>(environment);
    all.putAll(variables);
    return new Plan(arguments, folder, all);
  }

  /** The command as a user could paste it into a shell. */
  public String commandLine() {
    return Shell.join(arguments);
  }
}
