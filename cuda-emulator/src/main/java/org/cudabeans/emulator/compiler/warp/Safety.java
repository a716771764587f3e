package org.cudabeans.emulator.compiler.warp;

import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.cudabeans.emulator.compiler.Program;
import org.cudabeans.emulator.compiler.Routine;
import org.cudabeans.emulator.compiler.Step;
import org.cudabeans.emulator.compiler.Suspension;
import org.cudabeans.emulator.compiler.Value;
import org.cudabeans.emulator.isa.Effect;
import org.cudabeans.emulator.ptx.Type;

/**
 * The pass that turns down kernels whose threads might depend on being scheduled one by one. Lanes
 * in lock step cannot let a waiting lane go first, and a block cannot make way for another.
 */
final class Safety {
  private static final int MAX_STEPS = 12_000;
  private static final int MIN_THREADS = 8;

  private Safety() {}

  static void checkSteps(Program program, Geometry geometry) {
    Routine kernel = program.kernel();
    if (geometry.threads() < MIN_THREADS) {
      throw new Unfit("its blocks have fewer than " + MIN_THREADS + " threads");
    }
    if (kernel.steps().size() > MAX_STEPS) {
      throw new Unfit("it has more than " + MAX_STEPS + " instructions");
    }
    if (program.recursive()) {
      throw new Unfit("it has recursion or calls through pointers");
    }
    if (kernel.registers().stream().anyMatch(register -> register.type().bytes() > Long.BYTES)) {
      throw new Unfit("it has 128-bit registers");
    }
    for (Routine routine : program.routines().values()) {
      boolean called = !routine.source().kernel();
      for (Step step : routine.steps()) {
        if (step instanceof Step.Operation operation && operation.effect() == Effect.STACK) {
          throw new Unfit("it allocates on the stack", step.location());
        }
        if (called ? Suspension.suspends(step) : suspendsInRuntime(step)) {
          throw new Unfit("it calls a function that may wait or end the thread", step.location());
        }
        if (Block.meets(step)) {
          checkMeeting((Step.Operation) step);
        }
      }
    }
  }

  private static boolean suspendsInRuntime(Step step) {
    return step instanceof Step.Call
        && Suspension.suspends(step)
        && !BlockBuilder.failsAssertion(step);
  }

  private static void checkMeeting(Step.Operation operation) {
    if (operation.effect() == Effect.WARP) {
      if (!operation.form().headers().isEmpty()) {
        throw new Unfit("it has matrix instructions", operation.location());
      }
      return;
    }
    List<Value> numbers =
        operation.operands().stream()
            .filter(operand -> !operand.parameter().written())
            .filter(operand -> operation.form().typeOf(operand.parameter()) != Type.PRED)
            .map(operand -> operand.values().get(0))
            .toList();
    if (numbers.size() > 1
        || !(numbers.get(0) instanceof Value.Constant number && number.literal().bits() == 0)) {
      throw new Unfit("it has named barriers", operation.location());
    }
  }

  /** A loop that reads what others write must end by a count of its own. */
  static void checkLoops(FlowGraph graph) {
    for (FlowGraph.Loop loop : graph.loops) {
      List<Block> body = graph.blocks.subList(loop.header().number, loop.latch().number + 1);
      Optional<Step> poll =
          body.stream().flatMap(block -> block.steps.stream()).filter(Safety::polls).findFirst();
      if (poll.isPresent() && !endsByItself(body)) {
        throw new Unfit("a loop may be waiting for another thread", poll.get().location());
      }
    }
  }

  private static boolean polls(Step step) {
    return step instanceof Step.Operation operation
        && (operation.effect() == Effect.POLL || operation.effect() == Effect.YIELD)
        && !step.outputs().isEmpty();
  }

  private static boolean endsByItself(List<Block> body) {
    Set<Block> regular = runOnceEachRound(body);
    BitSet foreign = new BitSet();
    for (int before = -1; foreign.cardinality() > before; ) {
      before = foreign.cardinality();
      for (Block block : body) {
        for (Step step : block.steps) {
          boolean own =
              regular.contains(block)
                  && step instanceof Step.Operation operation
                  && operation.effect() == Effect.VALUE
                  && step.inputs().stream().noneMatch(input -> isIn(foreign, input));
          if (!own) {
            step.outputs().forEach(output -> foreign.set(output.number()));
          }
        }
      }
    }
    int end = body.get(body.size() - 1).number;
    return regular.stream()
        .anyMatch(
            block ->
                block.condition != null
                    && !isIn(foreign, block.condition)
                    && block.successors().stream().anyMatch(next -> next.number > end));
  }

  private static boolean isIn(BitSet registers, Value value) {
    return value.core() instanceof Value.Register register && registers.get(register.number());
  }

  /** Those that no branch inside the loop jumps over, and that no inner loop repeats. */
  private static Set<Block> runOnceEachRound(List<Block> body) {
    Set<Block> regular = new HashSet<>(body);
    int start = body.get(0).number;
    for (Block block : body.subList(0, body.size() - 1)) {
      for (Block next : block.successors()) {
        int from = block.number - start;
        int to = next.number - start;
        if (to < body.size()) {
          (to > from ? body.subList(from + 1, to) : body.subList(to, from + 1))
              .forEach(regular::remove);
        }
      }
    }
    return regular;
  }

  /** Where lanes meet, no other lane of their warp may be left that they would have to wait for. */
  static void checkMeetings(FlowGraph graph, Frontiers frontiers) {
    for (Block block : graph.blocks) {
      for (Step step : block.steps) {
        // One without results is there to order memory, which the others may yet write.
        boolean orders = step.equals(block.barrier()) || step.outputs().isEmpty();
        if (Block.meets(step)
            && frontiers.waitingDuring(block).stream()
                .anyMatch(
                    other ->
                        orders ? !other.equals(graph.exit) : graph.leadToMeeting.contains(other))) {
          throw new Unfit("the lanes of a warp may be apart where they must meet", step.location());
        }
      }
    }
  }
}
