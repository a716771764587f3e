package org.cudabeans.toolchain.build;

import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.plan.Shell;

/** The project builds several programs, and the user has yet to say which one to run. */
public final class SeveralProgramsException extends CudaException {
  private static final int MAX_NAMES_SHOWN = 30;

  private final List<String> names;

  SeveralProgramsException(String problem, Collection<String> names) {
    super(
        problem
            + " Choose one with --target: "
            + names.stream()
                .limit(MAX_NAMES_SHOWN)
                .map(Shell::quote)
                .collect(Collectors.joining(", "))
            + (names.size() > MAX_NAMES_SHOWN ? ", ..." : "."));
    this.names = List.copyOf(names);
  }

  /** Store the choice as {@link Setting#PROGRAM}, and plan again. */
  public List<String> names() {
    return names;
  }
}
