package org.cudabeans.debugger.session;

import static org.netbeans.api.debugger.ActionsManager.ACTION_CONTINUE;
import static org.netbeans.api.debugger.ActionsManager.ACTION_KILL;
import static org.netbeans.api.debugger.ActionsManager.ACTION_PAUSE;
import static org.netbeans.api.debugger.ActionsManager.ACTION_RUN_TO_CURSOR;
import static org.netbeans.api.debugger.ActionsManager.ACTION_STEP_INTO;
import static org.netbeans.api.debugger.ActionsManager.ACTION_STEP_OUT;
import static org.netbeans.api.debugger.ActionsManager.ACTION_STEP_OVER;

import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.cudabeans.debugger.breakpoints.SourceLine;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.debug.DebugSession;
import org.netbeans.spi.debugger.ActionsProviderSupport;

/** Continue, Pause, the steps, Run to Cursor and Finish. */
final class SessionActions extends ActionsProviderSupport {
  private static final Map<Object, CudaSession.Order> ORDERS =
      Map.of(
          ACTION_CONTINUE,
          DebugSession::resume,
          ACTION_PAUSE,
          DebugSession::pause,
          ACTION_STEP_OVER,
          debugger -> debugger.step(DebugSession.Step.OVER),
          ACTION_STEP_INTO,
          debugger -> debugger.step(DebugSession.Step.INTO),
          ACTION_STEP_OUT,
          debugger -> debugger.step(DebugSession.Step.OUT),
          ACTION_RUN_TO_CURSOR,
          SessionActions::runToCursor);

  private final CudaSession session;

  SessionActions(CudaSession session) {
    this.session = session;
    session.addChangeListener(event -> refresh());
    setEnabled(ACTION_KILL, true);
    refresh();
  }

  @Override
  public Set<Object> getActions() {
    Set<Object> actions = new HashSet<>(ORDERS.keySet());
    actions.add(ACTION_KILL);
    return actions;
  }

  @Override
  public void doAction(Object action) {
    CudaSession.Order order = ORDERS.get(action);
    if (order == null) {
      session.stop();
    } else {
      session.post(order);
    }
  }

  private void refresh() {
    ORDERS
        .keySet()
        .forEach(
            action ->
                setEnabled(action, session.halt().isPresent() != action.equals(ACTION_PAUSE)));
  }

  private static void runToCursor(DebugSession debugger) throws CudaException {
    Optional<SourceLine> cursor = SourceLine.atCursor();
    if (cursor.isPresent()) {
      debugger.runTo(cursor.get().file(), cursor.get().number());
    }
  }
}
