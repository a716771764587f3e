package org.cudabeans.emulator.compiler.warp;

import java.util.List;
import java.util.Set;
import org.cudabeans.emulator.ptx.Type;

/** C's operators on whole warps. Each gives the simplest shape that it can. */
final class Algebra {
  private static final Set<String> COMPARISONS = Set.of("==", "!=", "<", "<=", ">", ">=");
  private static final Set<String> LOGIC = Set.of("&", "|", "^");
  private static final List<Type> BY_RANK =
      List.of(Type.S32, Type.U32, Type.S64, Type.U64, Type.F32, Type.F64);

  final Geometry geometry;
  final Conversions conversions;
  private final LinearRules rules;

  Algebra(Geometry geometry) {
    this.geometry = geometry;
    conversions = new Conversions(geometry);
    rules = new LinearRules(geometry, conversions);
  }

  /** Gives what a C variable of any type would hold, in the lane type that is wide enough. */
  Lanes assign(Lanes value, Type type) {
    if (type == Type.PRED) {
      return truth(value);
    }
    if (type.bytes() >= Integer.BYTES) {
      return conversions.convert(
          value, type.isFloat() || Lanes.isSigned(type) ? type : type.unsigned());
    }
    Lanes word = conversions.convert(value, Type.S32);
    int bits = type.bytes() * Byte.SIZE;
    Lanes spare = Lanes.constant(Type.S32, Integer.SIZE - bits);
    return Lanes.isSigned(type)
        ? binary(">>", binary("<<", word, spare), spare)
        : binary("&", word, Lanes.constant(Type.S32, (1 << bits) - 1));
  }

  Lanes truth(Lanes value) {
    return value.type() == Type.PRED ? value : binary("!=", value, Lanes.constant(Type.S32, 0));
  }

  Lanes unary(String operator, Lanes value) {
    if (operator.equals("!")) {
      return binary("^", truth(value), Lanes.constant(Type.PRED, 1));
    }
    if (value.type().isFloat()) {
      return function("-", List.of(value));
    }
    return operator.equals("-")
        ? binary("-", Lanes.constant(Type.S32, 0), value)
        : binary("-", Lanes.constant(Type.S32, -1), value);
  }

  Lanes binary(String operator, Lanes left, Lanes right) {
    Type type =
        operator.equals("<<") || operator.equals(">>") ? common(left, left) : common(left, right);
    if (LOGIC.contains(operator) && left.type() == Type.PRED && right.type() == Type.PRED) {
      type = Type.PRED;
    }
    Lanes a = conversions.convert(left, type);
    Lanes b = conversions.convert(right, type);
    Type result = COMPARISONS.contains(operator) ? Type.PRED : type;
    Long first = a.number();
    Long second = b.number();
    if (first != null && second != null && !operator.equals("/") && !operator.equals("%")) {
      return Lanes.constant(result, Folding.apply(operator, first, second, type));
    }
    if (first != null && second == null && operator.equals("*")) {
      return binary(operator, b, a);
    }
    if ((operator.equals("/") || operator.equals("%")) && !type.isFloat()) {
      if (second != null && Long.bitCount(second) == 1 && !Lanes.isSigned(type)) {
        return operator.equals("/")
            ? binary(">>", a, Lanes.constant(type, Long.numberOfTrailingZeros(second)))
            : binary("&", a, Lanes.constant(type, second - 1));
      }
      if (!a.shape().isFlat() || !b.shape().isFlat()) {
        return second != null ? onVectors(operator, a, b) : divided(operator, a, b);
      }
    }
    Lanes simple = rules.apply(operator, a, b);
    if (simple != null) {
      return simple;
    }
    return a.shape().isFlat() && b.shape().isFlat()
        ? rules.combine(result, Conversions.flatLike(a, b), operator, a, b)
        : onVectors(operator, a, b);
  }

  private Lanes divided(String operator, Lanes a, Lanes b) {
    if (a.isWide()) {
      throw new NoVectorForm();
    }
    Lanes quotient = function("quotient", List.of(a, b));
    return operator.equals("/") ? quotient : binary("-", a, binary("*", quotient, b));
  }

  private Lanes onVectors(String operator, Lanes a, Lanes b) {
    List<String> one = conversions.vectors(a);
    List<String> two = conversions.vectors(b);
    List<String> parts =
        Lanes.each(one.size(), i -> "(" + one.get(i) + " " + operator + " " + two.get(i) + ")");
    if (!COMPARISONS.contains(operator)) {
      return new Lanes(a.type(), Shape.Varying.ANY, parts);
    }
    Lanes mask = new Lanes(a.isWide() ? Type.S64 : Type.S32, Shape.Varying.ANY, parts);
    return new Lanes(Type.PRED, Shape.Varying.ANY, conversions.convert(mask, Type.S32).parts());
  }

  Lanes select(Lanes condition, Lanes whenTrue, Lanes whenFalse) {
    Type type = common(whenTrue, whenFalse);
    Lanes a = conversions.convert(whenTrue, type);
    Lanes b = conversions.convert(whenFalse, type);
    boolean flat = condition.shape().isFlat();
    Shape.Linear both = a.shape().join(b.shape()).asLinear();
    if (flat && both != null) {
      boolean uniform = both.uniform() && condition.shape().isUniform();
      return new Lanes(
          type,
          new Shape.Linear(uniform, both.stride(), both.zeros()),
          Lanes.each(
              uniform ? 1 : geometry.segments(),
              i -> "(" + condition.scalar(i) + " ? " + a.scalar(i) + " : " + b.scalar(i) + ")"));
    }
    List<String> one = conversions.vectors(a);
    List<String> two = conversions.vectors(b);
    Type maskType = a.isWide() ? Type.S64 : Type.S32;
    List<String> masks =
        conversions
            .convert(
                new Lanes(Type.S32, Shape.Varying.ANY, conversions.vectors(condition)), maskType)
            .parts();
    return new Lanes(
        type,
        Shape.Varying.ANY,
        Lanes.each(
            one.size(),
            i ->
                "select_"
                    + type
                    + "("
                    + masks.get(i)
                    + ", "
                    + one.get(i)
                    + ", "
                    + two.get(i)
                    + ")"));
  }

  /** A function of {@code vectors.h}, or the minus sign. */
  Lanes function(String name, List<Lanes> arguments) {
    Type type = arguments.get(0).type();
    boolean sign = name.equals("-");
    if (arguments.stream().allMatch(argument -> argument.shape().isFlat())) {
      Shape shape = Conversions.flatLike(arguments.toArray(Lanes[]::new));
      String call = sign ? "(-" : "MATH(" + name + ", ";
      return new Lanes(
          type,
          shape,
          Lanes.each(
              shape.isUniform() ? 1 : geometry.segments(),
              i ->
                  call
                      + String.join(", ", arguments.stream().map(each -> each.scalar(i)).toList())
                      + ")"));
    }
    List<List<String>> vectors = arguments.stream().map(conversions::vectors).toList();
    String call = sign ? "(-" : name + "_lanes_" + type + "(";
    return new Lanes(
        type,
        Shape.Varying.ANY,
        Lanes.each(
            geometry.vectors(type),
            i ->
                call
                    + String.join(", ", vectors.stream().map(each -> each.get(i)).toList())
                    + ")"));
  }

  private static Type common(Lanes a, Lanes b) {
    return BY_RANK.get(Math.max(0, Math.max(BY_RANK.indexOf(a.type()), BY_RANK.indexOf(b.type()))));
  }
}
