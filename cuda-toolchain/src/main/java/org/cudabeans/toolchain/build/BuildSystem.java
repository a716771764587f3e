package org.cudabeans.toolchain.build;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.commands.UnitCommand;
import org.cudabeans.toolchain.plan.Plan;

/** What differs between kinds of project when they are built. */
interface BuildSystem {
  /** What must have run before {@link #build} can be planned. */
  default List<Plan> configure(Compilers compilers) throws CudaException {
    return List.of();
  }

  /** No plans if the program is known to be current. */
  List<Plan> build(Compilers compilers) throws CudaException;

  List<Plan> clean() throws CudaException;

  /** The compiler calls of a full build, found without building. May run the project's code. */
  default List<UnitCommand> commands(Compilers compilers) throws CudaException {
    return List.of();
  }

  /** The programs by name. Some kinds know them only after a build. */
  Map<String, Path> programs() throws CudaException;

  /** Whether {@link #programs} is complete once {@link #configure} has run. */
  default boolean knowsProgramsAhead() {
    return false;
  }

  /** Whether {@code program}, which exists, was built for these options, however long ago. */
  default boolean isBuilt(Path program, Compilers compilers) throws CudaException {
    return true;
  }
}
