package org.cudabeans.emulator.compiler.warp;

import org.cudabeans.emulator.ptx.Type;

/** C's operators on two integer constants of one type. */
final class Folding {
  private Folding() {}

  static long apply(String operator, long a, long b, Type type) {
    int order = Lanes.isSigned(type) ? Long.compare(a, b) : Long.compareUnsigned(a, b);
    return switch (operator) {
      case "+" -> a + b;
      case "-" -> a - b;
      case "*" -> a * b;
      case "&" -> a & b;
      case "|" -> a | b;
      case "^" -> a ^ b;
      case "<<" -> a << b;
      case ">>" -> Lanes.isSigned(type) ? a >> b : a >>> b;
      case "==" -> order == 0 ? 1 : 0;
      case "!=" -> order != 0 ? 1 : 0;
      case "<" -> order < 0 ? 1 : 0;
      case "<=" -> order <= 0 ? 1 : 0;
      case ">" -> order > 0 ? 1 : 0;
      case ">=" -> order >= 0 ? 1 : 0;
      default -> throw new NoVectorForm();
    };
  }
}
