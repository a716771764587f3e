package org.cudabeans.support.run;

import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.debug.DebugLaunch;
import org.cudabeans.toolchain.plan.Plan;

/** What Debug Project hands a built program to. It is found in the default lookup. */
public interface Debugger {
  /** The job that a debugging session is part of. */
  interface Host {
    String projectName();

    /** Executes a plan on the terminal behind the Output window, until it ends or is stopped. */
    int execute(Plan plan) throws CudaException, InterruptedException;

    void notice(String text);

    /** As the Stop button does. */
    void stop();
  }

  /** Blocks until the session is over, and gives the program's status. */
  int debug(DebugLaunch launch, Host host) throws CudaException, InterruptedException;
}
