package org.cudabeans.emulator.compiler;

import java.util.List;
import java.util.Map;
import org.cudabeans.emulator.ptx.Function;

/**
 * A kernel and all that it can call.
 *
 * @param routines by name, the kernel first
 * @param pointerTargets the routines that its indirect calls can reach
 * @param recursive whether the size of its stack has no known bound
 */
public record Program(
    Linkage linkage,
    Map<String, Routine> routines,
    List<Function> pointerTargets,
    boolean recursive) {
  public Routine kernel() {
    return routines.values().iterator().next();
  }
}
