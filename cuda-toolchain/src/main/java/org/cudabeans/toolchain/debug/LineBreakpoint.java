package org.cudabeans.toolchain.debug;

import java.nio.file.Path;

/**
 * Where the program is to stop.
 *
 * @param condition empty for always
 */
public record LineBreakpoint(Path file, int line, String condition) {
  @Override
  public String toString() {
    return file.getFileName() + ":" + line;
  }
}
