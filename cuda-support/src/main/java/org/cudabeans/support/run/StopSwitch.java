package org.cudabeans.support.run;

import java.util.concurrent.CancellationException;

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

  void check() {
    if (isPressed()) {
      throw new CancellationException();
    }
  }
}
