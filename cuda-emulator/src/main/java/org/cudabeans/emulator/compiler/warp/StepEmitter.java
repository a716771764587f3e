package org.cudabeans.emulator.compiler.warp;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.cudabeans.emulator.compiler.Program;
import org.cudabeans.emulator.compiler.Step;
import org.cudabeans.emulator.compiler.Value;
import org.cudabeans.emulator.isa.Effect;
import org.cudabeans.emulator.isa.Form;
import org.cudabeans.emulator.isa.Parameter;
import org.cudabeans.emulator.ptx.Type;

/** Chooses how each step runs for a whole warp. */
final class StepEmitter {
  private static final String FENCE = "__atomic_thread_fence(__ATOMIC_ACQ_REL); ";

  private final Operands operands;
  final ScalarSteps scalars;
  final Accesses accesses;

  StepEmitter(Operands operands, Program program) {
    this.operands = operands;
    scalars = new ScalarSteps(operands, program);
    accesses = new Accesses(operands, scalars);
  }

  String emit(Step step, boolean allActive) {
    if (!(step instanceof Step.Operation operation)) {
      return scalars.byLane(step);
    }
    if (operation.effect() == Effect.WARP) {
      return meeting(operation);
    }
    boolean flat = scalars.isFlat(operation);
    if (operation.effect() == Effect.VALUE) {
      try {
        return withOperators(operation);
      } catch (NoVectorForm e) {
        return flat ? scalars.bySegment(operation, allActive) : scalars.byLane(step);
      }
    }
    boolean plain = Accesses.isPlain(operation) && scalars.ownBuffers(step).isEmpty();
    if (flat && (plain || step.inputs().isEmpty())) {
      return scalars.bySegment(operation, allActive);
    }
    if (!plain) {
      return scalars.byLane(step);
    }
    boolean ordered = operation.form().template().contains("ORDERED");
    return ordered ? FENCE + accesses.emit(operation) + FENCE : accesses.emit(operation);
  }

  private String withOperators(Step.Operation operation) {
    Form form = operation.form();
    if (form.flushesToZero() || form.saturates() || !scalars.ownBuffers(operation).isEmpty()) {
      throw new NoVectorForm();
    }
    List<Expression.Assignment> meaning = operands.parser.parse(form.meaning());
    Evaluation evaluation = operands.evaluation();
    for (Step.Binding operand : operation.operands()) {
      Parameter parameter = operand.parameter();
      if (parameter.shape() != Parameter.Shape.SCALAR) {
        throw new NoVectorForm();
      }
      evaluation.declare(parameter.name(), form.typeOf(parameter));
      if (!parameter.written()) {
        evaluation.define(
            parameter.name(), operands.read(operand.values().get(0), form.typeOf(parameter)));
      }
    }
    evaluation.run(meaning);
    Map<Value.Register, Lanes> results = new LinkedHashMap<>();
    for (Step.Binding operand : operation.operands()) {
      if (operand.parameter().written()
          && operand.values().get(0) instanceof Value.Register register) {
        results.put(register, evaluation.valueOf(operand.parameter().name()));
      }
    }
    return operands.registers.write(results);
  }

  /** The meaning runs once to gather what each lane brings, and again to take its answer. */
  private String meeting(Step.Operation operation) {
    if (!Block.meets(operation)) {
      return scalars.bySegment(operation, true);
    }
    boolean oneMask = operand(operation, "mask").shape().isUniform();
    boolean shuffles = operation.source().opcode().equals("shfl");
    if (oneMask
        && shuffles
        && operation.operands().get(0).values().get(0) instanceof Value.Register result) {
      return shuffle(operation, result);
    }
    if (oneMask && operation.outputs().isEmpty()) {
      return requireInMask(operation) + FENCE;
    }
    boolean agree = oneMask && !shuffles && !operation.form().template().contains("match_any");
    return "{ cb_meeting meeting; "
        + scalars.arrays(operation)
        + scalars.loop(operation, "ALL_LANES", "GATHERING")
        + "HOLD_MEETING(); "
        + scalars.loop(operation, "ALL_LANES", "ANSWERING")
        + scalars.collect(operation, agree)
        + " }";
  }

  /** Here the meaning only tells which lane each one reads from. */
  private String shuffle(Step.Operation operation, Value.Register result) {
    Long bounds = operand(operation, "c").number();
    boolean broadcast =
        operation.source().modifiers().contains("idx")
            && operand(operation, "b").shape().isUniform()
            && bounds != null
            && bounds == Geometry.LANES - 1;
    return requireInMask(operation)
        + "{ cb_meeting meeting; "
        + scalars.arrays(operation)
        + scalars.array("data", operand(operation, "a"))
        + scalars.loop(operation, "ALL_LANES", "ROUTING")
        + "PERMUTE("
        + ScalarSteps.resultOf(result)
        + ", data); "
        + scalars.collect(operation, broadcast)
        + " }";
  }

  private String requireInMask(Step.Operation operation) {
    return "REQUIRE_IN_MASK(" + operand(operation, "mask").scalar(0) + "); ";
  }

  private Lanes operand(Step.Operation operation, String name) {
    return operation.operands().stream()
        .filter(operand -> operand.parameter().name().equals(name))
        .map(operand -> operands.read(operand.values().get(0), Type.U32))
        .findFirst()
        .orElseThrow();
  }

  String beforeBarrier(Step.Operation barrier) {
    return barrier.outputs().isEmpty()
        ? ""
        : "{ " + scalars.arrays(barrier) + scalars.loop(barrier, "ACTIVE_LANES", "GATHERING") + "}";
  }

  String afterBarrier(Step.Operation barrier) {
    return barrier.outputs().isEmpty()
        ? ""
        : "{ "
            + scalars.arrays(barrier)
            + scalars.loop(barrier, "FIRST_LANE", "ANSWERING")
            + scalars.collect(barrier, true)
            + " }";
  }
}
