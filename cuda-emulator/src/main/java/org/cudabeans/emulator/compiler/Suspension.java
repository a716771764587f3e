package org.cudabeans.emulator.compiler;

import java.util.List;
import org.cudabeans.emulator.isa.Effect;
import org.jspecify.annotations.Nullable;

/** The pass that finds where a thread may have to make way for others. */
final class Suspension {
  private Suspension() {}

  /** No loop can wait on a result that nothing reads, which is the case for most atomic sums. */
  static void dropIdlePolls(Program program) {
    for (Routine routine : program.routines().values()) {
      boolean[] read = registersRead(routine);
      List<Step> steps = routine.steps();
      for (int i = 0; i < steps.size(); i++) {
        if (steps.get(i) instanceof Step.Operation operation && isIdlePoll(operation, read)) {
          steps.set(i, operation.withEffect(Effect.MEMORY));
        }
      }
    }
  }

  /** If not, the threads of a block can run one after another in a plain loop. */
  static boolean maySuspend(Program program) {
    for (Routine routine : program.routines().values()) {
      for (Step step : routine.steps()) {
        if (step instanceof Step.Operation operation && operation.effect().suspends()) {
          return true;
        }
        Builtin builtin = step instanceof Step.Call call ? Builtin.named(call.callee()) : null;
        if (builtin != null && builtin.effect.suspends()) {
          return true;
        }
        // Each thread has a last error of its own.
        if (step instanceof Step.Call call && RuntimeFunction.nameOf(call.callee()) != null) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean isIdlePoll(Step.Operation operation, boolean[] read) {
    if (operation.effect() != Effect.POLL || operation.operands().isEmpty()) {
      return false;
    }
    for (Value result : operation.operands().get(0).values()) {
      if (result instanceof Value.Register register && read[register.number()]) {
        return false;
      }
    }
    return true;
  }

  private static boolean[] registersRead(Routine routine) {
    boolean[] read = new boolean[routine.registers().size()];
    for (Step step : routine.steps()) {
      if (step instanceof Step.Call call) {
        mark(call.guard(), read);
        mark(call.pointer(), read);
      } else if (step instanceof Step.Operation operation) {
        mark(operation.guard(), read);
        for (Step.Binding binding : operation.operands()) {
          for (Value value : binding.values()) {
            mark(binding.parameter().written() ? null : value, read);
          }
        }
      }
    }
    return read;
  }

  private static void mark(@Nullable Value value, boolean[] read) {
    if (value instanceof Value.Register register) {
      read[register.number()] = true;
    } else if (value instanceof Value.Offset offset) {
      mark(offset.base(), read);
    } else if (value instanceof Value.Not not) {
      mark(not.predicate(), read);
    }
  }
}
