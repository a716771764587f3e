package org.cudabeans.toolchain.debug;

import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SortedMap;
import java.util.TreeMap;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.site.Mirror;
import org.jspecify.annotations.Nullable;

/**
 * A program under gdb or cuda-gdb. Methods block and take turns, so none belongs on the event
 * thread. Those that look at the program or step it fail while it runs.
 */
public final class DebugSession {
  /** Called on any thread, with the session's lock held. */
  public interface Listener {
    void running();

    /** Also follows a change of the focus, the frame or a value. */
    void halted(Halt halt);

    void unbound(LineBreakpoint breakpoint, String why);
  }

  public enum Step {
    OVER("-exec-next"),
    INTO("-exec-step"),
    OUT("-exec-finish");

    private final String command;

    Step(String command) {
      this.command = command;
    }
  }

  /** As a shell reports a signal. */
  private static final int SIGNALLED = 128;

  private static final List<String> SIGNALS =
      List.of(
          "", "SIGHUP", "SIGINT", "SIGQUIT", "SIGILL", "SIGTRAP", "SIGABRT", "SIGBUS", "SIGFPE",
          "SIGKILL", "SIGUSR1", "SIGSEGV", "SIGUSR2", "SIGPIPE", "SIGALRM", "SIGTERM");

  private final BreakpointTable breakpoints;
  private final MiConnection gdb;
  private final Inspector inspector;
  private final boolean emulated;
  private final Listener listener;
  private boolean running;
  private @Nullable Halt halt;
  private @Nullable String temporary;

  /** Takes the two ends of a debugger that was started with {@link DebugLaunch#forSession}. */
  public DebugSession(
      InputStream output,
      OutputStream commands,
      boolean emulated,
      Mirror mirror,
      Listener listener) {
    breakpoints = new BreakpointTable(mirror);
    this.emulated = emulated;
    this.listener = listener;
    gdb = new MiConnection(output, commands, breakpoints::hear);
    inspector = new Inspector(gdb, emulated, mirror);
  }

  /** Runs the program to its end, ends the debugger, and gives the program's status. */
  public int run(Collection<LineBreakpoint> initial) throws CudaException {
    synchronized (this) {
      for (String setting :
          List.of("-gdb-set mi-async on", "-enable-pretty-printing", "-enable-frame-filters")) {
        gdb.send(setting);
      }
      breakpoints.change(initial, gdb);
      start("-exec-run");
    }
    while (true) {
      gdb.awaitStop();
      OptionalInt status = handleStop();
      if (status.isPresent()) {
        return status.getAsInt();
      }
    }
  }

  private synchronized OptionalInt handleStop() throws CudaException {
    MiValue stop = gdb.takeStop();
    if (stop == null) {
      return OptionalInt.empty();
    }
    running = false;
    String reason = stop.text("reason");
    // A GPU's kernels are loaded only when they are first launched.
    if (emulated || reason.startsWith("exited")) {
      breakpoints.freshProblems().forEach(listener::unbound);
    }
    if (reason.startsWith("exited")) {
      gdb.send("-gdb-exit");
      return OptionalInt.of(
          stop.has("signal-name")
              ? SIGNALLED + Math.max(0, SIGNALS.indexOf(stop.text("signal-name")))
              : Integer.parseInt("0" + stop.text("exit-code"), 8));
    }
    if (temporary != null) {
      gdb.send("-break-delete " + temporary);
      temporary = null;
    }
    Halt fresh = inspector.survey(reasonFor(stop));
    if (fresh.selected().isEmpty() && reason.matches("end-stepping-range|function-finished")) {
      // The step has left main.
      go(false, "-exec-continue");
    } else {
      show(fresh);
    }
    return OptionalInt.empty();
  }

  private String reasonFor(MiValue stop) throws CudaException {
    if (stop.has("signal-name") && !isPause(stop)) {
      return "the program received "
          + stop.text("signal-name")
          + ": "
          + stop.text("signal-meaning");
    }
    return emulated ? gdb.console("cuda-reason").console().strip() : "";
  }

  private static boolean isPause(MiValue stop) {
    return stop.text("signal-name").matches("SIGINT|0");
  }

  public synchronized void resume() throws CudaException {
    requireHalt();
    go(false, "-exec-continue");
  }

  /** In a kernel it stays with the thread in focus. */
  public synchronized void step(Step step) throws CudaException {
    requireHalt();
    go(true, step.command);
  }

  public synchronized void runTo(Path file, int line) throws CudaException {
    requireHalt();
    temporary = breakpoints.insert(new LineBreakpoint(file, line, ""), gdb);
    go(true, "-exec-continue");
  }

  public synchronized void pause() throws CudaException {
    if (running) {
      gdb.send("-exec-interrupt");
    }
  }

  /** A program that runs is stopped for that moment. */
  public synchronized void setBreakpoints(Collection<LineBreakpoint> wanted) throws CudaException {
    if (breakpoints.holds(wanted) || (!running && halt == null)) {
      return;
    }
    pause();
    boolean interrupted = running && isPause(gdb.awaitStop());
    breakpoints.change(wanted, gdb);
    if (emulated) {
      breakpoints.freshProblems().forEach(listener::unbound);
    }
    if (interrupted) {
      gdb.takeStop();
      go(false, "-exec-continue");
    }
  }

  /** On the emulator, the program runs on if that thread has yet to start. */
  public synchronized void focusOn(Focus focus) throws CudaException {
    requireHalt();
    MiConnection.Reply reply =
        gdb.console("cuda block " + focus.block() + " thread " + focus.thread());
    if (reply.running()) {
      noteRunning();
    } else if (reply.console().contains("cannot be satisfied")) {
      throw new CudaException("The GPU is not running " + focus + " now.");
    } else {
      show(inspector.survey(""));
    }
  }

  public synchronized void select(Halt.Frame frame) throws CudaException {
    Halt now = requireHalt();
    inspector.select(frame);
    show(new Halt(now.stack(), Optional.of(frame), now.focus(), now.reason()));
  }

  public synchronized List<Variable> locals() throws CudaException {
    return inspector.locals(requireHalt().focus().isPresent());
  }

  public synchronized Variable evaluate(String expression) throws CudaException {
    requireHalt();
    return inspector.evaluate(expression);
  }

  /** The members of a struct, the first elements of an array, or what a pointer leads to. */
  public synchronized List<Variable> partsOf(Variable whole) throws CudaException {
    requireHalt();
    return inspector.partsOf(whole);
  }

  public synchronized void assign(Variable variable, String value) throws CudaException {
    Halt now = requireHalt();
    inspector.assign(variable, value);
    show(now);
  }

  /** The values of expressions in each running lane of the warp in focus, in its innermost call. */
  public synchronized SortedMap<Integer, List<String>> acrossWarp(List<String> expressions)
      throws CudaException {
    Halt now = requireHalt();
    if (now.focus().isEmpty()) {
      return new TreeMap<>();
    }
    try {
      return inspector.acrossLanes(expressions);
    } finally {
      gdb.console("cuda thread " + now.focus().get().thread());
      if (now.selected().isPresent()) {
        inspector.select(now.selected().get());
      }
    }
  }

  private void go(boolean stepping, String command) throws CudaException {
    inspector.forgetVariables();
    // A thread that waits inside the emulator first comes back to its own code.
    if (emulated && gdb.console("cuda-prepare " + (stepping ? "step" : "continue")).running()) {
      if (gdb.awaitStop().text("reason").matches("exited.*|signal-received")) {
        noteRunning();
        return;
      }
      gdb.takeStop();
    }
    start(command);
  }

  private void start(String command) throws CudaException {
    gdb.send(command);
    noteRunning();
  }

  private void noteRunning() {
    running = true;
    halt = null;
    listener.running();
  }

  private void show(Halt fresh) {
    halt = fresh;
    listener.halted(fresh);
  }

  private Halt requireHalt() throws CudaException {
    if (halt == null) {
      throw new CudaException("The program is running; pause it first.");
    }
    return halt;
  }
}
