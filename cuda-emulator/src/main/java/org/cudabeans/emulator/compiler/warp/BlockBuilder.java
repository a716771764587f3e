package org.cudabeans.emulator.compiler.warp;

import java.util.HashMap;
import java.util.Map;
import org.cudabeans.emulator.compiler.Routine;
import org.cudabeans.emulator.compiler.Step;
import org.cudabeans.emulator.compiler.Value;
import org.cudabeans.emulator.isa.Effect;
import org.jspecify.annotations.Nullable;

/** The pass that cuts a kernel into blocks. */
final class BlockBuilder {
  final Block entry = new Block();
  final Block exit = new Block();
  private final Map<Integer, Block> labels = new HashMap<>();
  private Block current = entry;

  BlockBuilder(Routine kernel) {
    goOn(new Block());
    for (Step step : kernel.steps()) {
      if (step instanceof Step.Target target) {
        goOn(blockAt(target.label()));
      } else {
        add(step);
      }
    }
    current.next = exit;
  }

  static boolean failsAssertion(Step step) {
    return step instanceof Step.Call call && call.callee().equals("__assertfail");
  }

  private void add(Step step) {
    Block after = new Block();
    Block target = targetOf(step);
    Value guard = step.guard();
    if (guard != null) {
      current.condition = guard;
      current.next = after;
      current.taken = target != null ? target : new Block();
      if (target != null) {
        current = after;
        return;
      }
      current = current.taken;
    }
    if (target == null) {
      current.steps.add(step);
      boolean traps = step instanceof Step.Operation operation && operation.effect() == Effect.TRAP;
      target = traps || failsAssertion(step) ? exit : null;
    }
    if (target != null || guard != null || current.barrier() != null) {
      current.next = target == null ? after : target;
      current = after;
    }
  }

  private @Nullable Block targetOf(Step step) {
    if (!(step instanceof Step.Operation operation)) {
      return null;
    }
    if (operation.effect() != Effect.JUMP) {
      return operation.effect() == Effect.RETURN || operation.effect() == Effect.EXIT ? exit : null;
    }
    if (operation.operands().size() > 1) {
      throw new Unfit("it jumps through a table", operation.location());
    }
    return blockAt((Value.Label) operation.operands().get(0).values().get(0));
  }

  private Block blockAt(Value.Label label) {
    return labels.computeIfAbsent(label.number(), number -> new Block());
  }

  private void goOn(Block block) {
    current.next = block;
    current = block;
  }
}
