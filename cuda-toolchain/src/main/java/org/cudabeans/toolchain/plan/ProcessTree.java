package org.cudabeans.toolchain.plan;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Ends a process together with all that it started. */
public final class ProcessTree {
  private static final Duration GRACE = Duration.ofMillis(500);

  private ProcessTree() {}

  /** Asks first, so that make and nvcc remove half-written files. Blocks for under a second. */
  public static void kill(ProcessHandle root) {
    List<ProcessHandle> tree = Stream.concat(Stream.of(root), root.descendants()).toList();
    tree.forEach(ProcessHandle::destroy);
    CompletableFuture.allOf(
            tree.stream().map(ProcessHandle::onExit).toArray(CompletableFuture[]::new))
        .completeOnTimeout(null, GRACE.toMillis(), TimeUnit.MILLISECONDS)
        .join();
    for (ProcessHandle member : tree) {
      member.descendants().forEach(ProcessHandle::destroyForcibly);
      member.destroyForcibly();
    }
  }
}
