package org.cudabeans.support.run;

import java.util.List;
import org.cudabeans.toolchain.build.BuildOptions;
import org.cudabeans.toolchain.checks.Finding;
import org.cudabeans.toolchain.diagnostics.Diagnostic;
import org.cudabeans.toolchain.project.CudaProject;

/**
 * Hears of every build in the IDE, also the one before a run, once added to {@link BuildListeners}.
 * It is called on the build's own thread, which waits for it.
 */
public interface BuildListener {
  /**
   * How a build ended. An incremental build reports only on the files that it compiled.
   *
   * @param succeeded false also if the build was refused or stopped
   * @param diagnostics in order of appearance, each with the absolute path of an existing file
   */
  record Result(
      CudaProject project, BuildOptions options, boolean succeeded, List<Diagnostic> diagnostics) {}

  default void buildStarted(CudaProject project, BuildOptions options) {}

  /** Follows every {@link #buildStarted} once. */
  void buildFinished(Result result);

  /** Follows a run with checks that was not stopped. */
  default void checked(CudaProject project, List<Finding> findings) {}
}
