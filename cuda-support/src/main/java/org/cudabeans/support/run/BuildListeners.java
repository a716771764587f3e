package org.cudabeans.support.run;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Where a {@link BuildListener} signs up. Listeners are held strongly. Thread-safe. */
public final class BuildListeners {
  private static final Logger LOG = Logger.getLogger(BuildListeners.class.getName());
  private static final List<BuildListener> LISTENERS = new CopyOnWriteArrayList<>();

  private BuildListeners() {}

  public static void add(BuildListener listener) {
    LISTENERS.add(listener);
  }

  public static void remove(BuildListener listener) {
    LISTENERS.remove(listener);
  }

  static void tell(Consumer<BuildListener> news) {
    for (BuildListener listener : LISTENERS) {
      try {
        news.accept(listener);
      } catch (RuntimeException e) {
        LOG.log(Level.INFO, "A listener failed; the build goes on", e);
      }
    }
  }
}
