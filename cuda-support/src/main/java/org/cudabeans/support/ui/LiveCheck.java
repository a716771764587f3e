package org.cudabeans.support.ui;

import java.awt.EventQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.openide.util.RequestProcessor;

/** Works out in the background what follows from an edit, and drops what a later edit outdates. */
public final class LiveCheck {
  private final RequestProcessor worker = new RequestProcessor(LiveCheck.class);
  private final AtomicInteger edits = new AtomicInteger();

  /** {@code show} is called on the event thread. */
  public <T> void start(Supplier<T> work, Consumer<T> show) {
    int edit = edits.incrementAndGet();
    worker.execute(
        () -> {
          if (edit == edits.get()) {
            T result = work.get();
            EventQueue.invokeLater(
                () -> {
                  if (edit == edits.get()) {
                    show.accept(result);
                  }
                });
          }
        });
  }

  /** For the error line of a wizard or dialog, which is always HTML. */
  public static String errorLine(String text) {
    return "<html>" + text.replace("&", "&amp;").replace("<", "&lt;");
  }
}
