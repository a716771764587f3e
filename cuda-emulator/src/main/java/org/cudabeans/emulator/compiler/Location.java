package org.cudabeans.emulator.compiler;

import org.cudabeans.emulator.LibraryPaths;
import org.cudabeans.emulator.ptx.PtxModule;
import org.cudabeans.emulator.ptx.Statement;

/** Where an instruction came from, as it is shown to users. */
public record Location(String file, int line) {
  private static final String NO_SOURCE = "PTX";

  /** Code that nvcc inlined from the toolkit's or the system's headers counts as its caller's. */
  static Location of(Statement.Instruction instruction, PtxModule module) {
    Location location = new Location(NO_SOURCE, instruction.line());
    for (Statement.Position at = instruction.position(); at != null; at = at.inlinedAt()) {
      String file = module.files().get(at.file());
      if (file != null && at.line() > 0) {
        location = new Location(file, at.line());
        if (!location.inLibrary()) {
          break;
        }
      }
    }
    return location;
  }

  /** Whether the instruction is CUB's, or was inlined into code that is. */
  static boolean isInCub(Statement.Instruction instruction, PtxModule module) {
    for (Statement.Position at = instruction.position(); at != null; at = at.inlinedAt()) {
      String file = module.files().getOrDefault(at.file(), "");
      if (!LibraryPaths.includes(file)) {
        return false;
      }
      if (file.contains("/cub/")) {
        return true;
      }
    }
    return false;
  }

  /** Whether it is in a header of the toolkit or the system, or in code that has no source. */
  public boolean inLibrary() {
    return file.equals(NO_SOURCE) || LibraryPaths.includes(file);
  }

  @Override
  public String toString() {
    return file + ":" + line;
  }
}
