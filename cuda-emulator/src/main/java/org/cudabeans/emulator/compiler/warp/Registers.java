package org.cudabeans.emulator.compiler.warp;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.cudabeans.emulator.compiler.Value;
import org.cudabeans.emulator.ptx.Type;

/**
 * A kernel's registers as C variables. A register's shape grows to hold all that is written to it,
 * so writing the kernel again and again until no shape grows is also its analysis.
 */
final class Registers {
  private final Algebra algebra;
  private final Geometry geometry;
  private final IdentityHashMap<Value.Register, Shape> shapes = new IdentityHashMap<>();
  private BitSet neededElsewhere = new BitSet();
  private boolean grown;

  Registers(Algebra algebra) {
    this.algebra = algebra;
    geometry = algebra.geometry;
  }

  /** Whether a shape has grown since the last call. */
  boolean haveGrown() {
    boolean answer = grown;
    grown = false;
    return answer;
  }

  /** Names the registers that waiting lanes will read, and so must keep their values there. */
  void protect(BitSet live) {
    neededElsewhere = live;
  }

  static Type storageOf(Value.Register register) {
    Type type = register.type();
    if (type.isFloat() || type == Type.PRED) {
      return type;
    }
    return type.bytes() == Long.BYTES ? Type.U64 : Type.U32;
  }

  /** The bits of a narrow register above its own are arbitrary. */
  Lanes stored(Value.Register register) {
    Shape shape = shapes.computeIfAbsent(register, unwritten -> Shape.Linear.UNIFORM);
    Type type = storageOf(register);
    if (shape instanceof Shape.Constant constant) {
      return Lanes.constant(type, constant.bits());
    }
    int count =
        shape.isUniform()
            ? 1
            : shape instanceof Shape.Varying ? geometry.vectors(type) : geometry.segments();
    return new Lanes(
        type,
        shape,
        Lanes.each(count, i -> "v" + register.number() + "_" + i),
        Lanes.each(
            shape instanceof Shape.Indexed ? count : 0, i -> "i" + register.number() + "_" + i));
  }

  /** The C type of each of its variables, by name. */
  Map<String, String> variablesOf(Value.Register register) {
    Map<String, String> variables = new LinkedHashMap<>();
    if (shapes.containsKey(register) && stored(register).number() == null) {
      Lanes value = stored(register);
      String type =
          value.shape() instanceof Shape.Varying
              ? "v" + Lanes.laneType(value.type())
              : value.type().toString();
      value.parts().forEach(name -> variables.put(name, type));
      value.indices().forEach(name -> variables.put(name, "u32"));
    }
    return variables;
  }

  /** As an operand of the type, which may be narrower than the register or another kind. */
  Lanes read(Value.Register register, Type type) {
    Lanes value = stored(register);
    if (value.type() == type) {
      return value;
    }
    Lanes bits =
        algebra.assign(
            bitsOf(value),
            register.type().isFloat() ? register.type().unsigned() : register.type());
    return fromBits(bits, type);
  }

  Lanes fromBits(Lanes bits, Type type) {
    return type.isFloat()
        ? algebra.conversions.reinterpret(algebra.assign(bits, type.unsigned()), type)
        : algebra.assign(bits, type);
  }

  private Lanes bitsOf(Lanes value) {
    return value.type().isFloat()
        ? algebra.conversions.reinterpret(value, value.type().unsigned())
        : value;
  }

  /** The C statement that gives each register its value, as if all at once. */
  String write(Map<Value.Register, Lanes> results) {
    StringBuilder computing = new StringBuilder("{");
    StringBuilder storing = new StringBuilder();
    results.forEach(
        (register, result) -> {
          Iterator<String> sources = sourcesFor(register, result).iterator();
          variablesOf(register)
              .forEach(
                  (name, type) -> {
                    computing.append(" " + type + " new_" + name + " = " + sources.next() + ";");
                    storing.append(" " + name + " = new_" + name + ";");
                  });
        });
    return computing + storing.toString() + " }";
  }

  private List<String> sourcesFor(Value.Register register, Lanes result) {
    Type type = storageOf(register);
    Lanes value = result.type() == type ? result : fromBits(bitsOf(result), type);
    boolean blends = neededElsewhere.get(register.number());
    Shape before = shapes.get(register);
    Shape shape =
        blends ? Shape.Varying.ANY : before == null ? value.shape() : before.join(value.shape());
    shapes.put(register, shape);
    grown |= !shape.equals(before);
    List<String> targets = stored(register).parts();
    if (!(shape instanceof Shape.Varying)) {
      List<String> sources = new ArrayList<>(Lanes.each(targets.size(), value::scalar));
      sources.addAll(value.indices());
      return sources;
    }
    List<String> vectors = algebra.conversions.vectors(value);
    if (!blends) {
      return vectors;
    }
    return Lanes.each(
        targets.size(),
        i ->
            "blend_%s(active, %d, %s, %s)"
                .formatted(
                    Lanes.laneType(type),
                    i * geometry.lanesPerVector(type),
                    vectors.get(i),
                    targets.get(i)));
  }
}
