package org.cudabeans.support.run;

import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.cudabeans.toolchain.CudaException;

/** Connects the Stop button to whatever a job is waiting for at the moment. Thread-safe. */
final class StopSwitch {
  private boolean pressed;
  private Runnable reaction = () -> {};

  synchronized void press() {
    if (!pressed) {
      pressed = true;
      reaction.run();
    }
  }

  synchronized boolean isPressed() {
    return pressed;
  }

  /** Replaces the earlier reaction, and runs at once if Stop came first. It must not block. */
  synchronized void onPress(Runnable newReaction) {
    reaction = newReaction;
    if (pressed) {
      reaction.run();
    }
  }

  /** Runs an action that the reaction must not overlap. */
  synchronized void unlessPressed(Runnable action) {
    if (!pressed) {
      action.run();
    }
  }

  /** Waits for work that Stop cancels. */
  <T> T await(Future<T> result) throws CudaException, InterruptedException {
    onPress(() -> result.cancel(true));
    try {
      return result.get();
    } catch (ExecutionException e) {
      check();
      if (e.getCause() instanceof CudaException refusal) {
        throw refusal;
      }
      throw new IllegalStateException(e);
    }
  }

  void check() {
    if (isPressed()) {
      throw new CancellationException();
    }
  }
}
