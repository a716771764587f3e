package org.cudabeans.emulator.compiler.warp;

import java.util.List;
import org.cudabeans.emulator.compiler.CValues;
import org.cudabeans.emulator.compiler.Layout;
import org.cudabeans.emulator.compiler.Program;
import org.cudabeans.emulator.compiler.ThreadEmitter;
import org.cudabeans.emulator.compiler.Value;
import org.cudabeans.emulator.ptx.Type;

/** The values that instructions read, for a whole warp. */
final class Operands {
  final Algebra algebra;
  final Registers registers;
  final CValues scalars;
  final MeaningParser parser;
  private final Geometry geometry;
  private final Layout layout;
  private final LocalMemory locals;

  Operands(Algebra algebra, Program program, Layout layout, LocalMemory locals) {
    this.algebra = algebra;
    this.layout = layout;
    this.locals = locals;
    geometry = algebra.geometry;
    registers = new Registers(algebra);
    scalars = new CValues(program.linkage(), layout);
    parser = new MeaningParser(ThreadEmitter.usualHeaders());
  }

  static boolean dependsOnThread(Value.Special special) {
    String meaning = special.register().meaning();
    return meaning.contains("self") || meaning.contains("LANE");
  }

  Lanes read(Value value, Type type) {
    if (value instanceof Value.Register register) {
      return registers.read(register, type);
    }
    if (value instanceof Value.Not not) {
      return algebra.unary("!", read(not.predicate(), Type.PRED));
    }
    if (value instanceof Value.Constant constant) {
      return registers.fromBits(Lanes.constant(Type.U64, constant.literal().bitsAs(type)), type);
    }
    if (value instanceof Value.Offset offset) {
      Type word = type.bytes() == Long.BYTES ? Type.U64 : Type.U32;
      return registers.fromBits(
          algebra.binary("+", read(offset.base(), word), Lanes.constant(word, offset.bytes())),
          type);
    }
    return registers.fromBits(
        value instanceof Value.Special special ? special(special) : address((Value.Symbol) value),
        type);
  }

  /** One in which the names of the device headers are known. */
  Evaluation evaluation() {
    Evaluation evaluation = new Evaluation(algebra);
    evaluation.define(
        "shared", new Lanes(Type.U64, new Shape.Linear(true, 0, 12), List.of("((u64)shared)")));
    return evaluation;
  }

  private Lanes address(Value.Symbol symbol) {
    return switch (symbol.variable().space()) {
      case SHARED -> Lanes.constant(Type.U64, layout.offsetOf(symbol.variable()));
      case LOCAL ->
          algebra.binary(
              "+",
              algebra.binary(
                  "*", algebra.assign(rank(), Type.U64), Lanes.constant(Type.U64, locals.stride())),
              algebra.binary(
                  "+",
                  new Lanes(
                      Type.U64,
                      new Shape.Linear(true, 0, LocalMemory.ALIGNMENT_BITS),
                      List.of("block->local_start")),
                  Lanes.constant(
                      Type.U64, locals.kernelFrame() + layout.offsetOf(symbol.variable()))));
      default -> Lanes.uniform(Type.U64, "(" + scalars.read(symbol, Type.U64) + ")");
    };
  }

  private Lanes special(Value.Special special) {
    Type type = special.register().type();
    String meaning = special.register().meaning();
    if (!dependsOnThread(special) && !meaning.startsWith("block->size.")) {
      return Lanes.uniform(type, "(" + scalars.read(special, type) + ")");
    }
    Evaluation evaluation = evaluation();
    evaluation.define("self->rank", rank());
    evaluation.define("self->x", coordinate(1, geometry.x()));
    evaluation.define("self->y", coordinate(geometry.x(), geometry.y()));
    evaluation.define("self->z", coordinate(geometry.x() * geometry.y(), geometry.z()));
    evaluation.define("block->size.x", Lanes.constant(Type.U32, geometry.x()));
    evaluation.define("block->size.y", Lanes.constant(Type.U32, geometry.y()));
    evaluation.define("block->size.z", Lanes.constant(Type.U32, geometry.z()));
    evaluation.declare("value", type);
    evaluation.run(parser.parse("value = " + meaning + ";"));
    return evaluation.valueOf("value");
  }

  private Lanes rank() {
    return new Lanes(
        Type.U32,
        new Shape.Linear(false, 1, Integer.numberOfTrailingZeros(geometry.segment())),
        Lanes.each(geometry.segments(), i -> "(warp * 32 + " + i * geometry.segment() + ")"));
  }

  /** A thread's index in the dimension in which it steps on every {@code step} threads. */
  private Lanes coordinate(int step, int extent) {
    if (extent == 1) {
      return Lanes.constant(Type.U32, 0);
    }
    String reduction =
        " / " + step + (step * extent == geometry.threads() ? "" : " % " + extent) + ")";
    if (!geometry.regular()) {
      List<String> ranks = algebra.conversions.vectors(rank());
      return new Lanes(
          Type.U32,
          Shape.Varying.ANY,
          Lanes.each(ranks.size(), i -> "(" + ranks.get(i) + reduction));
    }
    Shape shape = step == 1 ? rank().shape() : new Shape.Linear(step % Geometry.LANES == 0, 0, 0);
    return new Lanes(
        Type.U32,
        shape,
        Lanes.each(
            shape.isUniform() ? 1 : geometry.segments(), i -> "(" + rank().scalar(i) + reduction));
  }
}
