package org.cudabeans.debugger.session;

import java.awt.EventQueue;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Optional;
import java.util.function.Consumer;
import javax.swing.event.ChangeListener;
import org.cudabeans.debugger.breakpoints.Breakpoints;
import org.cudabeans.support.run.Debugger;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.debug.DebugLaunch;
import org.cudabeans.toolchain.debug.DebugSession;
import org.cudabeans.toolchain.debug.Halt;
import org.cudabeans.toolchain.debug.LineBreakpoint;
import org.cudabeans.toolchain.plan.Plan;
import org.cudabeans.toolchain.site.Mirror;
import org.jspecify.annotations.Nullable;
import org.netbeans.api.debugger.DebuggerManager;
import org.openide.awt.StatusDisplayer;
import org.openide.util.ChangeSupport;
import org.openide.util.NbBundle.Messages;
import org.openide.util.RequestProcessor;

/** What the debugger's windows and actions share of one session. Thread-safe. */
public final class CudaSession implements DebugLaunch.Ends, DebugSession.Listener {
  public static final String TYPE = "CudaSession";
  public static final String FOCUS_WINDOW = "CudaFocus";

  /** Something to ask of the debugger, or to have it do. */
  public interface Request<T> {
    T of(DebugSession debugger) throws CudaException;
  }

  public interface Order {
    void to(DebugSession debugger) throws CudaException;
  }

  private final RequestProcessor worker = new RequestProcessor(CudaSession.class);
  private final ChangeSupport changes = new ChangeSupport(this);
  private final ChangeListener onBreakpoints =
      event -> post(debugger -> debugger.setBreakpoints(Breakpoints.enabled()));
  private final CurrentLines lines = new CurrentLines();
  private final Debugger.Host host;
  private final boolean emulated;
  private final Mirror mirror;
  private volatile @Nullable DebugSession debugger;
  private volatile @Nullable Halt halt;

  CudaSession(Debugger.Host host, boolean emulated, Mirror mirror) {
    this.mirror = mirror;
    this.host = host;
    this.emulated = emulated;
  }

  public static Optional<CudaSession> current() {
    return Optional.ofNullable(DebuggerManager.getDebuggerManager().getCurrentSession())
        .map(session -> session.lookupFirst(null, CudaSession.class));
  }

  /** Empty while the program runs. */
  public Optional<Halt> halt() {
    return Optional.ofNullable(halt);
  }

  /** Listeners are called on the event thread. */
  public void addChangeListener(ChangeListener listener) {
    changes.addChangeListener(listener);
  }

  public void removeChangeListener(ChangeListener listener) {
    changes.removeChangeListener(listener);
  }

  /** Blocks. It is empty if the program has gone on meanwhile. */
  public <T> Optional<T> ask(Request<T> request) {
    DebugSession live = debugger;
    try {
      return live == null || halt == null ? Optional.empty() : Optional.of(request.of(live));
    } catch (CudaException outOfDate) {
      return Optional.empty();
    }
  }

  /** Returns at once. A refusal appears in the status line. */
  public void post(Order order) {
    post(order, StatusDisplayer.getDefault()::setStatusText);
  }

  public void post(Order order, Consumer<String> onRefusal) {
    worker.execute(
        () -> {
          DebugSession live = debugger;
          try {
            if (live != null) {
              order.to(live);
            }
          } catch (CudaException refusal) {
            onRefusal.accept(String.valueOf(refusal.getMessage()));
          }
        });
  }

  void stop() {
    host.stop();
  }

  @Override
  public int execute(Plan plan) throws CudaException, InterruptedException {
    return host.execute(plan);
  }

  @Override
  public int converse(InputStream output, OutputStream commands) throws CudaException {
    DebugSession fresh = new DebugSession(output, commands, emulated, mirror, this);
    debugger = fresh;
    Breakpoints.addChangeListener(onBreakpoints);
    return fresh.run(Breakpoints.enabled());
  }

  void end() {
    debugger = null;
    Breakpoints.removeChangeListener(onBreakpoints);
    Breakpoints.all().forEach(breakpoint -> breakpoint.setProblem(null));
    running();
  }

  @Override
  public void running() {
    halt = null;
    lines.show(Optional.empty());
    EventQueue.invokeLater(changes::fireChange);
  }

  @Override
  @Messages({"# {0} - what happened", "Halted=Stopped: {0}"})
  public void halted(Halt fresh) {
    if (halt == null && !fresh.reason().isEmpty()) {
      host.notice(Bundle.Halted(fresh.reason()));
      StatusDisplayer.getDefault().setStatusText(Bundle.Halted(fresh.reason()));
    }
    halt = fresh;
    lines.show(Optional.of(fresh));
    EventQueue.invokeLater(changes::fireChange);
  }

  @Override
  @Messages({
    "# {0} - file and line",
    "# {1} - the cause",
    "Unbound=The breakpoint at {0} cannot stop the program: {1}"
  })
  public void unbound(LineBreakpoint place, String why) {
    host.notice(Bundle.Unbound(place, why));
    Breakpoints.at(place.file(), place.line()).ifPresent(breakpoint -> breakpoint.setProblem(why));
  }
}
