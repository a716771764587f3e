package org.cudabeans.emulator.compiler.warp;

import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.cudabeans.emulator.compiler.CValues;
import org.cudabeans.emulator.ptx.Type;

/** Changes of a value's type, as C makes them, and of its shape to vectors. */
final class Conversions {
  private final Geometry geometry;

  Conversions(Geometry geometry) {
    this.geometry = geometry;
  }

  List<String> vectors(Lanes value) {
    Type type = value.type();
    if (value.shape() instanceof Shape.Indexed indexed) {
      List<String> bases = vectors(new Lanes(type, indexed.base(), value.parts()));
      Lanes index =
          new Lanes(indexed.signed() ? Type.S32 : Type.U32, indexed.index(), value.indices());
      List<String> wide = convertVectors(index, type);
      String scale = Lanes.constant(type, indexed.scale()).scalar(0);
      return Lanes.each(
          bases.size(), i -> "(" + bases.get(i) + " + " + wide.get(i) + " * " + scale + ")");
    }
    Shape.Linear linear = value.shape().asLinear();
    if (linear == null) {
      return value.parts();
    }
    return Lanes.each(
        geometry.vectors(type),
        i -> {
          int lane = i * geometry.lanesPerVector(type);
          String base = value.scalar(lane / geometry.segment());
          return linear.stride() == 0
              ? "SPLAT(" + Lanes.laneType(type) + ", " + (type == Type.PRED ? "-" : "") + base + ")"
              : "RAMP(%s, %s, %d, %s)"
                  .formatted(type, base, lane % geometry.segment(), CValues.hex(linear.stride()));
        });
  }

  Lanes varying(Lanes value) {
    return new Lanes(value.type(), Shape.Varying.ANY, vectors(value));
  }

  /** The same bits as another type of the same width. */
  Lanes reinterpret(Lanes value, Type to) {
    Type from = value.type();
    if (from == to || (!from.isFloat() && !to.isFloat())) {
      return convert(value, to);
    }
    if (!value.shape().isFlat()) {
      return map(varying(value), to, Shape.Varying.ANY, part -> "((v" + to + ")" + part + ")");
    }
    String function = to.isFloat() ? "as_" + to : "(" + to + ")bits_of_" + from;
    return map(value, to, flatLike(value), part -> "(" + function + "(" + part + "))");
  }

  /** Converts to a lane type. */
  Lanes convert(Lanes value, Type to) {
    Type from = value.type();
    if (from == to) {
      return value;
    }
    boolean integers = !from.isFloat() && !to.isFloat();
    if (integers && value.shape() instanceof Shape.Constant constant) {
      return Lanes.constant(to, constant.bits());
    }
    if (value.shape().isFlat()) {
      Shape shape = integers && to != Type.PRED ? value.shape() : flatLike(value);
      return map(
          value, to, shape, part -> "((" + to + ")" + (to == Type.PRED ? "!!" : "") + part + ")");
    }
    if (to == Type.PRED || (from.isFloat() && !to.isFloat())) {
      throw new NoVectorForm();
    }
    if (from == Type.PRED) {
      return convert(map(value, Type.S32, Shape.Varying.ANY, part -> "(-" + part + ")"), to);
    }
    if (integers && value.shape() instanceof Shape.Linear linear) {
      return convertLinear(value, linear, to);
    }
    if (integers && value.shape() instanceof Shape.Indexed indexed) {
      return convertIndexed(value, indexed, to);
    }
    return new Lanes(to, Shape.Varying.ANY, convertVectors(value, to));
  }

  /** Whether the lanes of a segment differ only in low bits that are 0 in its base. */
  boolean staysInItsBits(Shape.Linear linear) {
    return Long.bitCount(linear.stride()) == 1
        && laneBitsEnd(linear) <= Math.min(linear.zeros(), Integer.SIZE - 1);
  }

  /** The number of the bit above those in which the lanes of a segment differ. */
  int laneBitsEnd(Shape.Linear linear) {
    return Long.numberOfTrailingZeros(linear.stride())
        + Integer.numberOfTrailingZeros(geometry.segment());
  }

  private Lanes convertLinear(Lanes value, Shape.Linear linear, Type to) {
    if (to.bytes() > value.type().bytes() && !staysInItsBits(linear)) {
      Shape.Linear zero = new Shape.Linear(false, 0, Long.SIZE);
      return new Lanes(
          to,
          new Shape.Indexed(zero, linear, 1, Lanes.isSigned(value.type())),
          Collections.nCopies(geometry.segments(), Lanes.constant(to, 0).scalar(0)),
          value.parts());
    }
    long stride = to.bytes() == Long.BYTES ? linear.stride() : (int) linear.stride();
    return map(
        value,
        to,
        new Shape.Linear(false, stride, linear.zeros()),
        part -> "((" + to + ")" + part + ")");
  }

  private Lanes convertIndexed(Lanes value, Shape.Indexed indexed, Type to) {
    if (to.bytes() == Long.BYTES) {
      return map(value, to, indexed, part -> "((" + to + ")" + part + ")");
    }
    int stride = (int) (indexed.base().stride() + indexed.index().stride() * indexed.scale());
    String scale = CValues.hex(indexed.scale());
    return new Lanes(
        to,
        new Shape.Linear(false, stride, 0),
        Lanes.each(
            geometry.segments(),
            i ->
                "(("
                    + to
                    + ")("
                    + value.scalar(i)
                    + " + "
                    + value.indices().get(i)
                    + " * "
                    + scale
                    + "))"));
  }

  private List<String> convertVectors(Lanes value, Type to) {
    List<String> parts = vectors(value);
    Type from = value.type();
    return Lanes.each(
        geometry.vectors(to),
        i -> {
          if (to.bytes() == from.bytes()) {
            return "CONVERT(" + to + ", " + parts.get(i) + ")";
          }
          String kind = from.isFloat() || to.isFloat() ? "LANES(" : "INTEGERS(";
          return value.isWide()
              ? "NARROW_" + kind + to + ", " + parts.get(2 * i) + ", " + parts.get(2 * i + 1) + ")"
              : "WIDEN_" + kind + to + ", " + from + ", " + parts.get(i / 2) + ", " + i % 2 + ")";
        });
  }

  static Shape flatLike(Lanes... values) {
    return new Shape.Linear(Stream.of(values).allMatch(value -> value.shape().isUniform()), 0, 0);
  }

  private static Lanes map(Lanes value, Type type, Shape shape, UnaryOperator<String> part) {
    return new Lanes(type, shape, value.parts().stream().map(part).toList(), value.indices());
  }
}
