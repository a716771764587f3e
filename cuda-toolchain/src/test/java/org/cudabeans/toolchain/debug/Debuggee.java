package org.cudabeans.toolchain.debug;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.cudabeans.toolchain.Sandbox;
import org.cudabeans.toolchain.build.BuildOptions;
import org.cudabeans.toolchain.build.Planner;
import org.cudabeans.toolchain.plan.Outcome;
import org.cudabeans.toolchain.plan.ProcessTree;
import org.cudabeans.toolchain.project.Configuration;
import org.cudabeans.toolchain.project.CudaProject;
import org.cudabeans.toolchain.project.Target;
import org.cudabeans.toolchain.site.Mirror;

/** The program debugged.cu in a session, driven step by step. */
final class Debuggee implements DebugSession.Listener, AutoCloseable {
  static final Path SOURCE = Path.of("src/test/resources/debug/debugged.cu").toAbsolutePath();
  private static final int PATIENCE_SECONDS = 60;

  final DebugSession session;
  final List<String> unbound = new CopyOnWriteArrayList<>();
  private final BlockingQueue<Halt> halts = new LinkedBlockingQueue<>();
  private final Semaphore starts = new Semaphore(0);
  private final Path source;
  private FutureTask<Integer> status;
  Process debugger;

  /** {@code source} is where the debugger knows the file to be. */
  Debuggee(InputStream output, OutputStream commands, boolean emulated, Path source) {
    session = new DebugSession(output, commands, emulated, Mirror.SAME, this);
    this.source = source;
  }

  static DebugLaunch build(
      Sandbox sandbox, Path source, Target target, boolean checked, String... arguments)
      throws Exception {
    Planner planner =
        sandbox
            .workbench()
            .planner(
                new CudaProject.SingleFile(source, source.getParent()),
                new BuildOptions(target, Configuration.DEBUG),
                notice -> {});
    Outcome built = sandbox.run(planner.build());
    assertThat(built.succeeded()).as(built.output()).isTrue();
    return planner.debug(List.of(arguments), checked);
  }

  static Debuggee emulated(Sandbox sandbox, boolean checked, String... arguments) throws Exception {
    Process gdb =
        sandbox
            .machine()
            .processBuilder(
                build(sandbox, SOURCE, Target.EMULATOR, checked, arguments).forSession())
            .redirectErrorStream(true)
            .start();
    Debuggee debuggee = new Debuggee(gdb.getInputStream(), gdb.getOutputStream(), true, SOURCE);
    debuggee.debugger = gdb;
    return debuggee;
  }

  /** The number of the line that ends in a comment. */
  static int line(String mark) throws IOException {
    List<String> lines = Files.readAllLines(SOURCE);
    return 1
        + IntStream.range(0, lines.size())
            .filter(i -> lines.get(i).endsWith("// " + mark))
            .findFirst()
            .orElseThrow();
  }

  LineBreakpoint at(String mark, String condition) throws IOException {
    return new LineBreakpoint(source, line(mark), condition);
  }

  void start(LineBreakpoint... breakpoints) throws InterruptedException {
    status = new FutureTask<>(() -> session.run(List.of(breakpoints)));
    Thread thread = new Thread(status);
    thread.setDaemon(true);
    thread.start();
    assertThat(starts.tryAcquire(PATIENCE_SECONDS, TimeUnit.SECONDS))
        .as("the program starts")
        .isTrue();
  }

  Halt awaitHalt() throws Exception {
    for (int tenths = 0; tenths < 10 * PATIENCE_SECONDS && !status.isDone(); tenths++) {
      Halt halt = halts.poll(100, TimeUnit.MILLISECONDS);
      if (halt != null) {
        return halt;
      }
    }
    throw new AssertionError(
        "No stop; status " + (status.isDone() ? status.get() : "none") + ", " + unbound);
  }

  Halt awaitHaltAt(int line) throws Exception {
    Halt halt = awaitHalt();
    assertThat(halt.selected().map(Halt.Frame::line)).as("%s", halt).contains(line);
    return halt;
  }

  Halt step(DebugSession.Step step, int line) throws Exception {
    session.step(step);
    return awaitHaltAt(line);
  }

  String value(String expression) throws Exception {
    return session.evaluate(expression).value();
  }

  int awaitEnd() throws Exception {
    return status.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
  }

  @Override
  public void running() {
    starts.release();
  }

  @Override
  public void halted(Halt halt) {
    halts.add(halt);
  }

  @Override
  public void unbound(LineBreakpoint breakpoint, String why) {
    unbound.add(breakpoint + ": " + why);
  }

  @Override
  public void close() {
    if (debugger != null) {
      ProcessTree.kill(debugger.toHandle());
    }
  }
}
