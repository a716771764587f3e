package org.cudabeans.toolchain.build;

import java.nio.file.Path;
import java.util.List;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.plan.Plan;

/** What differs between kinds of project when they are built. */
interface BuildSystem {
  /** No plans if the program is known to be current. */
  List<Plan> build(NvccCall call) throws CudaException;

  List<Plan> clean() throws CudaException;

  /** The program that the last build made. */
  Path executable() throws CudaException;
}
