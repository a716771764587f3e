package org.cudabeans.toolchain.plan;

import java.util.Map;
import java.util.Optional;

/** Puts a process's exit status into words. */
public final class ExitStatus {
  private static final int SIGNALLED = 128;
  private static final Map<Integer, String> SIGNALS =
      Map.ofEntries(
          Map.entry(1, "SIGHUP (hang-up)"),
          Map.entry(2, "SIGINT (interrupted)"),
          Map.entry(3, "SIGQUIT (quit)"),
          Map.entry(4, "SIGILL (illegal instruction)"),
          Map.entry(5, "SIGTRAP (trap)"),
          Map.entry(6, "SIGABRT (aborted)"),
          Map.entry(7, "SIGBUS (bus error)"),
          Map.entry(8, "SIGFPE (arithmetic error)"),
          Map.entry(9, "SIGKILL (killed)"),
          Map.entry(11, "SIGSEGV (segmentation fault)"),
          Map.entry(13, "SIGPIPE (broken pipe)"),
          Map.entry(15, "SIGTERM (terminated)"));

  private ExitStatus() {}

  /** The signal that ended a process; Java, like a shell, reports it as 128 plus its number. */
  public static Optional<String> signal(int status) {
    return Optional.ofNullable(SIGNALS.get(status - SIGNALLED));
  }
}
