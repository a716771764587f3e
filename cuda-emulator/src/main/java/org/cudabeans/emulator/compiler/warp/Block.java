package org.cudabeans.emulator.compiler.warp;

import java.util.ArrayList;
import java.util.List;
import org.cudabeans.emulator.compiler.Step;
import org.cudabeans.emulator.compiler.Value;
import org.cudabeans.emulator.isa.Effect;
import org.jspecify.annotations.Nullable;

/** Steps that run one after another, and where control goes from there. */
final class Block {
  /** Their guards no longer count: each has become a branch. */
  final List<Step> steps = new ArrayList<>();

  /** Its place in the order in which a warp visits blocks. */
  int number;

  /** Where lanes go for which the condition holds. */
  @Nullable Block taken;

  @Nullable Value condition;

  /** Where all other lanes go; null only for the exit. */
  @Nullable Block next;

  List<Block> successors() {
    return next == null ? List.of() : taken == null ? List.of(next) : List.of(taken, next);
  }

  void redirect(Block from, Block to) {
    taken = from.equals(taken) ? to : taken;
    next = from.equals(next) ? to : next;
  }

  /** A barrier is always the last step of its block. */
  Step.@Nullable Operation barrier() {
    return !steps.isEmpty()
            && steps.get(steps.size() - 1) instanceof Step.Operation last
            && last.effect() == Effect.BARRIER
        ? last
        : null;
  }

  /** Whether a step waits for other threads. Asking which lanes are active does not. */
  static boolean meets(Step step) {
    return step instanceof Step.Operation operation
        && (operation.effect() == Effect.BARRIER
            || (operation.effect() == Effect.WARP
                && !operation.source().opcode().equals("activemask")));
  }
}
