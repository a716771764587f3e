package org.cudabeans.emulator.ptx;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A kernel or a device function.
 *
 * @param directives those between its parameters and its body, such as {@code maxntid}
 * @param body null if it is only declared
 */
public record Function(
    String name,
    boolean kernel,
    List<Variable> results,
    List<Variable> parameters,
    Map<String, List<Long>> directives,
    Statement.@Nullable Block body) {
  public Function named(String newName) {
    return new Function(newName, kernel, results, parameters, directives, body);
  }
}
