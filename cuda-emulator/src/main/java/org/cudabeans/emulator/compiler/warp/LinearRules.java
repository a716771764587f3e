package org.cudabeans.emulator.compiler.warp;

import org.cudabeans.emulator.ptx.Type;
import org.jspecify.annotations.Nullable;

/** The integer operations that keep a value linear, and so its lanes out of vectors. */
final class LinearRules {
  private final Geometry geometry;
  private final Conversions conversions;

  LinearRules(Geometry geometry, Conversions conversions) {
    this.geometry = geometry;
    this.conversions = conversions;
  }

  /** Null if the result has no simple shape. The operands have the same type. */
  @Nullable Lanes apply(String operator, Lanes a, Lanes b) {
    if (a.type().isFloat() || a.type() == Type.PRED) {
      return null;
    }
    Long number = b.number();
    return switch (operator) {
      case "+" -> sum(a, b);
      case "-" -> {
        Lanes negated = scaled(b, -1);
        yield negated == null ? null : sum(a, negated);
      }
      case "*" -> number == null ? null : scaled(a, number);
      case "<<" -> number == null ? null : scaled(a, 1L << number);
      case ">>" -> number == null ? null : shifted(a, number.intValue());
      case "&", "|", "^" -> masked(operator, a, b);
      case "<", ">=", "<=", ">" -> compared(operator, a, b);
      default -> null;
    };
  }

  private @Nullable Lanes sum(Lanes a, Lanes b) {
    if (b.shape() instanceof Shape.Indexed && !(a.shape() instanceof Shape.Indexed)) {
      return sum(b, a);
    }
    Shape.Linear one =
        a.shape() instanceof Shape.Indexed indexed ? indexed.base() : a.shape().asLinear();
    Shape.Linear two = b.shape().asLinear();
    if (one == null || two == null) {
      return null;
    }
    Shape.Linear base =
        new Shape.Linear(
            one.uniform() && two.uniform(),
            stride(a, one.stride() + two.stride()),
            Math.min(one.zeros(), two.zeros()));
    Shape shape =
        a.shape() instanceof Shape.Indexed indexed
            ? new Shape.Indexed(base, indexed.index(), indexed.scale(), indexed.signed())
            : base;
    return combine(a.type(), shape, "+", a, b);
  }

  private @Nullable Lanes scaled(Lanes a, long factor) {
    Shape.Linear linear =
        a.shape() instanceof Shape.Indexed indexed ? indexed.base() : a.shape().asLinear();
    if (linear == null) {
      return null;
    }
    Shape.Linear base =
        new Shape.Linear(
            linear.uniform(),
            stride(a, linear.stride() * factor),
            linear.zeros() + Long.numberOfTrailingZeros(factor));
    Shape shape =
        a.shape() instanceof Shape.Indexed indexed
            ? new Shape.Indexed(base, indexed.index(), indexed.scale() * factor, indexed.signed())
            : base;
    return combine(a.type(), shape, "*", a, Lanes.constant(a.type(), factor));
  }

  private @Nullable Lanes shifted(Lanes a, int count) {
    Shape.Linear linear = a.shape().asLinear();
    if (linear == null || (linear.stride() != 0 && !conversions.staysInItsBits(linear))) {
      return null;
    }
    boolean flat = linear.stride() == 0 || count >= conversions.laneBitsEnd(linear);
    if (!flat && count > Long.numberOfTrailingZeros(linear.stride())) {
      return null;
    }
    int zeros = Math.max(0, Math.min(linear.zeros(), a.type().bytes() * Byte.SIZE) - count);
    Shape shape =
        flat ? flat(linear, zeros) : new Shape.Linear(false, linear.stride() >> count, zeros);
    return combine(a.type(), shape, ">>", a, Lanes.constant(a.type(), count));
  }

  private @Nullable Lanes masked(String operator, Lanes a, Lanes b) {
    Shape.Linear one = a.shape().asLinear();
    Shape.Linear two = b.shape().asLinear();
    if (one == null || two == null) {
      return null;
    }
    if (one.stride() == 0 && two.stride() != 0) {
      return masked(operator, b, a);
    }
    boolean and = operator.equals("&");
    int zeros = and ? Math.max(one.zeros(), two.zeros()) : Math.min(one.zeros(), two.zeros());
    if (one.stride() == 0) {
      return combine(
          a.type(), new Shape.Linear(one.uniform() && two.uniform(), 0, zeros), operator, a, b);
    }
    if (two.stride() != 0 || !conversions.staysInItsBits(one)) {
      return null;
    }
    long laneBits = one.stride() * (geometry.segment() - 1);
    Long number = b.number();
    boolean spared =
        number == null ? two.zeros() >= conversions.laneBitsEnd(one) : (number & laneBits) == 0;
    if (and && spared) {
      return combine(a.type(), flat(one, zeros), operator, a, b);
    }
    boolean kept = and ? number != null && (number & laneBits) == laneBits : spared;
    return kept
        ? combine(a.type(), new Shape.Linear(false, one.stride(), zeros), operator, a, b)
        : null;
  }

  /** A bound that never falls inside a segment is the same for all its lanes. */
  private @Nullable Lanes compared(String operator, Lanes a, Lanes b) {
    if (a.shape().isFlat() && !b.shape().isFlat()) {
      return compared((operator.startsWith("<") ? ">" : "<") + operator.substring(1), b, a);
    }
    Shape.Linear bound = b.shape().asLinear();
    if (!(a.shape() instanceof Shape.Linear linear)
        || bound == null
        || bound.stride() != 0
        || !conversions.staysInItsBits(linear)) {
      return null;
    }
    Long number = b.number();
    int zeros = bound.zeros();
    if (operator.equals("<=") || operator.equals(">")) {
      zeros = number == null ? 0 : Long.numberOfTrailingZeros(number + 1);
    }
    return zeros >= conversions.laneBitsEnd(linear)
        ? combine(Type.PRED, flat(linear, 0), operator, a, b)
        : null;
  }

  private Shape flat(Shape.Linear from, int zeros) {
    return new Shape.Linear(from.uniform() || geometry.segments() == 1, 0, zeros);
  }

  private static long stride(Lanes like, long stride) {
    return like.isWide() ? stride : (int) stride;
  }

  /** Applies the operator to the bases. */
  Lanes combine(Type type, Shape shape, String operator, Lanes a, Lanes b) {
    Shape result =
        geometry.segments() == 1 && shape instanceof Shape.Linear linear && linear.stride() == 0
            ? flat(linear, linear.zeros())
            : shape;
    return new Lanes(
        type,
        result,
        Lanes.each(
            result.isUniform() ? 1 : geometry.segments(),
            i -> "((" + type + ")(" + a.scalar(i) + " " + operator + " " + b.scalar(i) + "))"),
        a.indices());
  }
}
