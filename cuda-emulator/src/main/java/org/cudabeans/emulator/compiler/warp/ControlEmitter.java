package org.cudabeans.emulator.compiler.warp;

import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.cudabeans.emulator.compiler.CValues;
import org.cudabeans.emulator.compiler.Routine;
import org.cudabeans.emulator.compiler.Step;
import org.cudabeans.emulator.ptx.Type;

/**
 * Writes a kernel's blocks, and how a warp moves between them. {@code active} has the lanes that
 * run, and {@code waitingN} those that stand at block N.
 */
final class ControlEmitter {
  private final Routine kernel;
  private final FlowGraph graph;
  private final Liveness liveness;
  private final Operands operands;
  private final StepEmitter steps;
  private final Set<Block> divergent = new HashSet<>();
  private final StringBuilder out = new StringBuilder();
  private Frontiers frontiers;

  ControlEmitter(Routine kernel, FlowGraph graph, Operands operands, StepEmitter steps) {
    this.kernel = kernel;
    this.graph = graph;
    this.operands = operands;
    this.steps = steps;
    liveness = new Liveness(graph);
    frontiers = new Frontiers(graph, divergent);
  }

  /** Each pass may find more registers that vary and branches that diverge; the last finds none. */
  String emit() {
    int before;
    do {
      before = divergent.size();
      frontiers = new Frontiers(graph, divergent);
      out.setLength(0);
      steps.accesses.definitions.clear();
      graph.blocks.subList(0, graph.exit.number).forEach(this::block);
    } while (operands.registers.haveGrown() || divergent.size() > before);
    Safety.checkMeetings(graph, frontiers);
    return out.toString();
  }

  /** The C type of each variable that a warp keeps while others run, by name. */
  Map<String, String> keptVariables() {
    BitSet kept = new BitSet();
    barriers().forEach(block -> kept.or(liveness.keptAcross(block)));
    return variablesOf(kept);
  }

  List<Block> barriers() {
    return graph.blocks.stream().filter(block -> block.barrier() != null).toList();
  }

  private void block(Block block) {
    List<Block> waiting = frontiers.waitingDuring(block);
    boolean allActive =
        waiting.isEmpty() && operands.algebra.geometry.threads() % Geometry.LANES == 0;
    operands.registers.protect(liveness.liveAt(waiting));
    out.append(
        "\nCHECK(%d, %d)%s"
            .formatted(
                block.number,
                frontiers.firstAfter(block, List.of()).number,
                allActive ? " active = ~0u;" : ""));
    steps.accesses.inLoop = graph.loops.stream().anyMatch(loop -> loop.members().contains(block));
    Step.Operation barrier = block.barrier();
    for (Step step : block.steps) {
      out.append(CValues.lineDirective(step.location()));
      out.append(
          barrier != null && step.equals(barrier)
              ? barrier(block, barrier, allActive)
              : steps.emit(step, allActive));
    }
    out.append('\n').append(branch(block));
  }

  private String barrier(Block block, Step.Operation barrier, boolean allActive) {
    StringBuilder text = new StringBuilder(steps.beforeBarrier(barrier));
    variablesOf(liveness.savedAt(block))
        .keySet()
        .forEach(name -> text.append(" kept[warp]." + name + " = " + name + ";"));
    text.append(" PAUSE(" + block.number + ")" + (allActive ? " active = ~0u;" : ""));
    variablesOf(liveness.keptAcross(block))
        .keySet()
        .forEach(name -> text.append(" " + name + " = kept[warp]." + name + ";"));
    return text + steps.afterBarrier(barrier);
  }

  private Map<String, String> variablesOf(BitSet registers) {
    Map<String, String> variables = new LinkedHashMap<>();
    registers.stream()
        .forEach(
            number ->
                variables.putAll(operands.registers.variablesOf(kernel.registers().get(number))));
    return variables;
  }

  private String branch(Block block) {
    Block next = Objects.requireNonNull(block.next);
    Block taken = block.taken;
    if (taken == null || block.condition == null) {
      return jump(block, next);
    }
    Lanes condition = operands.read(block.condition, Type.PRED);
    if (condition.shape().isUniform()) {
      return "if (" + condition.scalar(0) + ") { " + jump(block, taken) + " } " + jump(block, next);
    }
    divergent.add(block);
    return "{ u32 taken = active & (%s); waiting%d |= taken; waiting%d |= active ^ taken; goto check%d; }"
        .formatted(
            bitsOf(condition),
            taken.number,
            next.number,
            frontiers.firstAfter(block, block.successors()).number);
  }

  private String bitsOf(Lanes condition) {
    Geometry geometry = operands.algebra.geometry;
    return String.join(
        " | ",
        condition.shape().isFlat()
            ? Lanes.each(
                geometry.segments(),
                i ->
                    "("
                        + condition.scalar(i)
                        + " ? SEGMENT_LANES << "
                        + i * geometry.segment()
                        + " : 0)")
            : Lanes.each(
                condition.parts().size(),
                i -> "bits_of_mask(" + condition.parts().get(i) + ") << " + i * geometry.width()));
  }

  private String jump(Block block, Block target) {
    return frontiers.firstAfter(block, List.of()).number > target.number
        ? "goto run" + target.number + ";"
        : "waiting"
            + target.number
            + " |= active; goto check"
            + frontiers.firstAfter(block, List.of(target)).number
            + ";";
  }
}
