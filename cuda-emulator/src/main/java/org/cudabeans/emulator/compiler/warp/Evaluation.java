package org.cudabeans.emulator.compiler.warp;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.cudabeans.emulator.ptx.Type;

/** Works out one instruction's meaning for a whole warp, from its text for one lane. */
final class Evaluation {
  /** The low half of their results depends on the low halves of their operands alone. */
  private static final Set<String> WRAPPING = Set.of("+", "-", "*", "&", "|", "^", "~");

  private static final Set<String> MATH_FUNCTIONS = Set.of("fma", "fabs");

  private final Algebra algebra;
  private final Map<String, Lanes> values = new HashMap<>();
  private final Map<String, Type> types = new HashMap<>();

  Evaluation(Algebra algebra) {
    this.algebra = algebra;
  }

  void declare(String name, Type type) {
    types.put(name, type);
  }

  void define(String name, Lanes value) {
    values.put(name, value);
  }

  Lanes valueOf(String name) {
    Lanes value = values.get(name);
    if (value == null) {
      throw new NoVectorForm();
    }
    return value;
  }

  void run(List<Expression.Assignment> assignments) {
    for (Expression.Assignment assignment : assignments) {
      Type type = types.get(assignment.name());
      if (type == null) {
        throw new NoVectorForm();
      }
      values.put(assignment.name(), valueAs(type, assignment.value()));
    }
  }

  private Lanes valueAs(Type type, Expression expression) {
    boolean low = !type.isFloat() && type != Type.PRED && type.bytes() < Long.BYTES;
    return algebra.assign(evaluate(expression, low), type);
  }

  /** If only the low 32 bits of an integer are wanted, no wider arithmetic is done. */
  private Lanes evaluate(Expression expression, boolean low) {
    Lanes value;
    if (expression instanceof Expression.Name name) {
      value = valueOf(name.text());
    } else if (expression instanceof Expression.Literal literal) {
      value = Lanes.constant(literal.type(), literal.bits());
    } else if (expression instanceof Expression.Cast cast) {
      boolean wide = cast.type().bytes() == Long.BYTES && !cast.type().isFloat();
      value = valueAs(low && wide ? Type.U32 : cast.type(), cast.value());
    } else {
      value = apply((Expression.Apply) expression, low);
    }
    return low && value.isWide() && !value.type().isFloat()
        ? algebra.assign(value, Type.U32)
        : value;
  }

  private Lanes apply(Expression.Apply apply, boolean low) {
    String operator = apply.operator();
    List<Expression> operands = apply.operands();
    if (operator.equals("?")) {
      Lanes condition = algebra.truth(evaluate(operands.get(0), false));
      Long known = condition.number();
      return known != null
          ? evaluate(operands.get(known == 0 ? 2 : 1), low)
          : algebra.select(
              condition, evaluate(operands.get(1), low), evaluate(operands.get(2), low));
    }
    if (Character.isJavaIdentifierStart(operator.charAt(0))) {
      return call(operator, operands);
    }
    Lanes first = evaluate(operands.get(0), low && WRAPPING.contains(operator));
    if (operands.size() == 1) {
      return algebra.unary(operator, first);
    }
    Lanes second = evaluate(operands.get(1), low && WRAPPING.contains(operator));
    return operator.equals("&&") || operator.equals("||")
        ? algebra.binary(operator.substring(1), algebra.truth(first), algebra.truth(second))
        : algebra.binary(operator, first, second);
  }

  private Lanes call(String function, List<Expression> arguments) {
    String name = arguments.get(0) instanceof Expression.Name first ? first.text() : "";
    Type type = types.get(name);
    if (function.equals("sizeof") && type != null) {
      return Lanes.constant(Type.U64, type.bytes());
    }
    if (!function.equals("MATH") || !MATH_FUNCTIONS.contains(name)) {
      throw new NoVectorForm();
    }
    return algebra.function(
        name, arguments.stream().skip(1).map(argument -> evaluate(argument, false)).toList());
  }
}
