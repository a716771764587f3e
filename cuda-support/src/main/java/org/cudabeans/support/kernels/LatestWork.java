package org.cudabeans.support.kernels;

import java.awt.EventQueue;
import java.util.function.Consumer;
import org.cudabeans.toolchain.CudaException;
import org.jspecify.annotations.Nullable;
import org.openide.util.RequestProcessor;

/** Background work of which only the newest counts. It is asked and answers on the event thread. */
public final class LatestWork {
  /** One thread for all windows, which would else fill the same cache entry at once. */
  private static final RequestProcessor COMPILER =
      new RequestProcessor("CUDA device code", 1, true);

  private RequestProcessor.@Nullable Task running;
  private int generation;

  /** Blocks, and ends early when its thread is interrupted. */
  public interface Work<T> {
    T call() throws CudaException;
  }

  public <T> void start(Work<T> work, Consumer<T> onResult, Consumer<String> onFailure) {
    cancel();
    int own = generation;
    running =
        COMPILER.post(
            () -> {
              try {
                T result = work.call();
                answer(own, () -> onResult.accept(result));
              } catch (CudaException e) {
                answer(own, () -> onFailure.accept(String.valueOf(e.getMessage())));
              }
            });
  }

  public void cancel() {
    generation++;
    if (running != null) {
      running.cancel();
    }
  }

  private void answer(int own, Runnable delivery) {
    EventQueue.invokeLater(
        () -> {
          if (own == generation) {
            delivery.run();
          }
        });
  }
}
