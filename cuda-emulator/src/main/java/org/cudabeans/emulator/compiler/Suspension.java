package org.cudabeans.emulator.compiler;

import java.util.List;
import org.cudabeans.emulator.isa.Effect;
import org.jspecify.annotations.Nullable;

/** The pass that finds where a thread may have to make way for others. */
public final class Suspension {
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
        if (suspends(step)) {
          return true;
        }
      }
    }
    return false;
  }

  public static boolean suspends(Step step) {
    if (step instanceof Step.Call call) {
      Builtin builtin = Builtin.named(call.callee());
      // The runtime's functions need each thread to have a last error of its own.
      return builtin != null
          ? builtin.effect.suspends()
          : RuntimeFunction.nameOf(call.callee()) != null;
    }
    return step instanceof Step.Operation operation && operation.effect().suspends();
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
      mark(step.guard(), read);
      for (Value input : step.inputs()) {
        mark(input, read);
      }
    }
    return read;
  }

  private static void mark(@Nullable Value value, boolean[] read) {
    if (value != null && value.core() instanceof Value.Register register) {
      read[register.number()] = true;
    }
  }
}
