package org.cudabeans.support.tools;

import javax.swing.event.ChangeListener;
import org.openide.util.ChangeSupport;

/** Tells, on any thread, that the IDE has installed a toolkit or changed the saved collections. */
public final class CollectionChanges {
  private static final ChangeSupport LISTENERS = new ChangeSupport(CollectionChanges.class);

  private CollectionChanges() {}

  public static void addListener(ChangeListener listener) {
    LISTENERS.addChangeListener(listener);
  }

  static void removeListener(ChangeListener listener) {
    LISTENERS.removeChangeListener(listener);
  }

  static void announce() {
    LISTENERS.fireChange();
  }
}
