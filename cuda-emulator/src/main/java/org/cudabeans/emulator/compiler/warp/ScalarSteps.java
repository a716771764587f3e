package org.cudabeans.emulator.compiler.warp;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.cudabeans.emulator.compiler.CValues;
import org.cudabeans.emulator.compiler.OperationEmitter;
import org.cudabeans.emulator.compiler.Program;
import org.cudabeans.emulator.compiler.Routine;
import org.cudabeans.emulator.compiler.Step;
import org.cudabeans.emulator.compiler.ThreadEmitter;
import org.cudabeans.emulator.compiler.Value;
import org.cudabeans.emulator.isa.Effect;
import org.cudabeans.emulator.ptx.Space;
import org.cudabeans.emulator.ptx.Type;
import org.cudabeans.emulator.ptx.Variable;

/**
 * Runs a step as the thread executor would: once for each segment if its operands are flat, else in
 * a loop over the lanes, which the C compiler turns into vector code where it can.
 */
final class ScalarSteps {
  private final Operands operands;
  private final Geometry geometry;
  private final Routine kernel;
  private final Map<String, String> functionNames;

  ScalarSteps(Operands operands, Program program) {
    this.operands = operands;
    geometry = operands.algebra.geometry;
    kernel = program.kernel();
    functionNames = ThreadEmitter.functionNames(program);
  }

  /** Whether the lanes of a segment would all do the same. */
  boolean isFlat(Step.Operation operation) {
    return !carries(operation)
        && ownBuffers(operation).isEmpty()
        && operation.inputs().stream().map(Value::core).allMatch(this::isFlat);
  }

  private boolean isFlat(Value value) {
    if (value instanceof Value.Register register) {
      return operands.registers.stored(register).shape().isFlat();
    }
    return !(value instanceof Value.Special special && Operands.dependsOnThread(special))
        && !(value instanceof Value.Symbol symbol && symbol.variable().space() == Space.LOCAL);
  }

  /** A segment without active lanes may hold wild addresses, unless {@code allActive}. */
  String bySegment(Step.Operation operation, boolean allActive) {
    List<Value.Register> inputs = registersRead(operation);
    Shape shape =
        Conversions.flatLike(inputs.stream().map(operands.registers::stored).toArray(Lanes[]::new));
    int count = shape.isUniform() ? 1 : geometry.segments();
    StringBuilder out = new StringBuilder("{ ");
    Map<Value.Register, Lanes> results = new LinkedHashMap<>();
    for (Value.Register output : distinct(operation.outputs().stream())) {
      Type type = Registers.storageOf(output);
      results.put(
          output, new Lanes(type, shape, Lanes.each(count, i -> resultOf(output) + "_" + i)));
      results.get(output).parts().forEach(name -> out.append(type + " " + name + " = 0; "));
    }
    for (int segment = 0; segment < count; segment++) {
      int index = segment;
      if (count > 1 && !allActive && operation.effect() != Effect.VALUE) {
        out.append("if (IN_SEGMENT(active, " + segment + ")) ");
      }
      out.append("{ ")
          .append(shadows(operation, input -> operands.registers.stored(input).scalar(index)));
      out.append(scalarCode(operation));
      results.forEach(
          (output, result) ->
              out.append(" " + result.scalar(index) + " = " + CValues.name(output) + ";"));
      out.append(" } ");
    }
    return out + operands.registers.write(results) + " }";
  }

  String byLane(Step step) {
    boolean pure =
        step instanceof Step.Operation operation
            && operation.effect() == Effect.VALUE
            && !carries(operation)
            && !needsThread(step);
    return "{ "
        + arrays(step)
        + loop(step, pure ? "ALL_LANES" : "ACTIVE_LANES", "")
        + collect(step, false)
        + " }";
  }

  /** Declares an array for each result, and one with the value of each operand that needs it. */
  String arrays(Step step) {
    StringBuilder out = new StringBuilder();
    for (Value.Register input : registersRead(step)) {
      Lanes value = operands.registers.stored(input);
      if (!value.shape().isUniform()) {
        out.append(array("in" + input.number(), value));
      }
    }
    for (Value.Register output : distinct(step.outputs().stream())) {
      out.append(
          "LANE_ARRAY("
              + Lanes.laneType(Registers.storageOf(output))
              + ") "
              + resultOf(output)
              + " = {}; ");
    }
    return out.toString();
  }

  String array(String name, Lanes value) {
    return "LANE_ARRAY(%s) %s = {{%s}}; "
        .formatted(
            Lanes.laneType(value.type()),
            name,
            String.join(", ", operands.algebra.conversions.vectors(value)));
  }

  /** One pass over the lanes; {@code phase} tells the macros of a meeting what to do in it. */
  String loop(Step step, String lanes, String phase) {
    StringBuilder out = new StringBuilder(lanes + " { ");
    out.append(phase.isEmpty() ? "" : "const int phase = " + phase + "; ");
    out.append(needsThread(step) ? "BECOME(lane); " : "");
    ownBuffers(step).stream()
        .map(operands.scalars::buffer)
        .forEach(buffer -> out.append("u8 *const " + buffer + " = lanes_" + buffer + "[lane]; "));
    out.append(shadows(step, this::inLane));
    boolean carries = step instanceof Step.Operation operation && carries(operation);
    out.append(carries ? "u32 carry = carries[warp][lane]; " : "").append(scalarCode(step));
    out.append(carries ? " carries[warp][lane] = carry;" : "");
    for (Value.Register output : distinct(step.outputs().stream())) {
      out.append(
          " "
              + resultOf(output)
              + ".each[lane] = "
              + (output.type() == Type.PRED ? "-" : "")
              + CValues.name(output)
              + ";");
    }
    return out + " } ";
  }

  /** Moves the results from their arrays to their registers. */
  String collect(Step step, boolean uniform) {
    Map<Value.Register, Lanes> results = new LinkedHashMap<>();
    for (Value.Register output : step.outputs()) {
      Type type = Registers.storageOf(output);
      String first =
          "(("
              + type
              + ")"
              + (type == Type.PRED ? "-" : "")
              + resultOf(output)
              + ".each[__builtin_ctz(active)])";
      results.put(output, uniform ? Lanes.uniform(type, first) : fromArray(type, resultOf(output)));
    }
    return operands.registers.write(results);
  }

  Lanes fromArray(Type type, String name) {
    return new Lanes(
        type,
        Shape.Varying.ANY,
        Lanes.each(geometry.vectors(type), i -> name + ".vectors[" + i + "]"));
  }

  static String resultOf(Value.Register output) {
    return "out" + output.number();
  }

  private String inLane(Value.Register input) {
    Lanes value = operands.registers.stored(input);
    return value.shape().isUniform()
        ? value.scalar(0)
        : (input.type() == Type.PRED ? "-in" : "in") + input.number() + ".each[lane]";
  }

  /** Declares the variables that the thread executor's code knows the registers by. */
  private static String shadows(Step step, Function<Value.Register, String> value) {
    List<Value.Register> inputs = registersRead(step);
    return distinct(Stream.concat(inputs.stream(), step.outputs().stream())).stream()
        .map(
            register ->
                register.type()
                    + " "
                    + CValues.name(register)
                    + " = "
                    + (inputs.contains(register) ? value.apply(register) : "0")
                    + "; ")
        .collect(Collectors.joining());
  }

  private String scalarCode(Step step) {
    StringBuilder code = new StringBuilder();
    OperationEmitter emitter = new OperationEmitter(operands.scalars, code);
    if (step instanceof Step.Operation operation) {
      // A warp has nobody to give a turn to.
      emitter.emit(operation.withEffect(Effect.MEMORY));
    } else {
      emitter.call((Step.Call) step, functionNames);
    }
    return code.toString();
  }

  /** The arguments and results of calls, of which each lane has its own. */
  List<Variable> ownBuffers(Step step) {
    Stream<Variable> named =
        step instanceof Step.Call call
            ? Stream.concat(call.arguments().stream(), call.results().stream())
            : step.inputs().stream()
                .map(Value::core)
                .filter(Value.Symbol.class::isInstance)
                .map(symbol -> ((Value.Symbol) symbol).variable());
    Set<Variable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    return named
        .filter(
            variable ->
                variable.space() == Space.PARAM && !kernel.source().parameters().contains(variable))
        .filter(seen::add)
        .toList();
  }

  private boolean needsThread(Step step) {
    return step instanceof Step.Call
        || step.inputs().stream()
            .map(Value::core)
            .anyMatch(value -> !(value instanceof Value.Register) && !isFlat(value));
  }

  private static boolean carries(Step.Operation operation) {
    return operation.form().template().toLowerCase(Locale.ROOT).contains("carry");
  }

  private static List<Value.Register> registersRead(Step step) {
    return distinct(
        step.inputs().stream()
            .map(Value::core)
            .filter(Value.Register.class::isInstance)
            .map(Value.Register.class::cast));
  }

  private static List<Value.Register> distinct(Stream<Value.Register> registers) {
    return registers.distinct().toList();
  }
}
