package org.cudabeans.toolchain.debug;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Where a program stands still.
 *
 * @param stack the innermost call first
 * @param selected the frame in which names are looked up
 * @param focus present inside a kernel
 * @param reason empty after a breakpoint, a step or a pause
 */
public record Halt(
    List<Frame> stack, Optional<Frame> selected, Optional<Focus> focus, String reason) {
  /**
   * A call that has not returned.
   *
   * @param level gdb's number for it
   * @param file present if its source is known
   */
  public record Frame(int level, String function, Optional<Path> file, int line) {}
}
