package org.cudabeans.toolchain.plan;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Ends a process together with all that it started. */
public final class ProcessTree {
  private static final Duration GRACE = Duration.ofMillis(500);
  private static final Duration CLEAN_UP = Duration.ofSeconds(10);

  private ProcessTree() {}

  /** Asks first, so that make and nvcc remove half-written files. Blocks for under a second. */
  public static void kill(ProcessHandle root) {
    kill(root, Duration.ZERO);
  }

  /** The same for a build, whose wrapper script may need some seconds to put its outputs right. */
  public static void killBuild(ProcessHandle root) {
    kill(root, CLEAN_UP);
  }

  private static void kill(ProcessHandle root, Duration cleanUp) {
    List<ProcessHandle> descendants = root.descendants().toList();
    List<ProcessHandle> tree = Stream.concat(Stream.of(root), descendants.stream()).toList();
    tree.forEach(ProcessHandle::destroy);
    awaitExit(tree, GRACE);
    descendants.forEach(ProcessTree::force);
    awaitExit(List.of(root), cleanUp);
    force(root);
  }

  private static void awaitExit(List<ProcessHandle> processes, Duration limit) {
    CompletableFuture.allOf(
            processes.stream().map(ProcessHandle::onExit).toArray(CompletableFuture[]::new))
        .completeOnTimeout(null, limit.toMillis(), TimeUnit.MILLISECONDS)
        .join();
  }

  private static void force(ProcessHandle process) {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly();
  }
}
