package org.cudabeans.application.harness;

import java.awt.EventQueue;
import java.lang.reflect.InvocationTargetException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;

/** Times, inside the IDE, how long the event thread keeps an empty event waiting. */
final class Heartbeat {
  private static final AtomicBoolean BEATING = new AtomicBoolean();
  private static final AtomicLong LONGEST = new AtomicLong();

  private Heartbeat() {}

  /** The longest wait since the last call. The first call starts the measurement. */
  static Duration longestPause() {
    if (!BEATING.getAndSet(true)) {
      Thread thread = new Thread(Heartbeat::beat, "UI test heartbeat");
      thread.setDaemon(true);
      thread.start();
    }
    return Duration.ofNanos(LONGEST.getAndSet(0));
  }

  private static void beat() {
    try {
      while (true) {
        long start = System.nanoTime();
        EventQueue.invokeAndWait(() -> {});
        LONGEST.accumulateAndGet(System.nanoTime() - start, Math::max);
        Thread.sleep(1);
      }
    } catch (InterruptedException | InvocationTargetException e) {
      throw new IllegalStateException(e);
    }
  }
}
