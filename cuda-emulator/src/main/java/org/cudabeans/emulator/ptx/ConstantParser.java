package org.cudabeans.emulator.ptx;

import java.util.List;
import org.cudabeans.emulator.ptx.Lexer.Kind;
import org.cudabeans.emulator.ptx.Operand.Literal;

/** Numbers, and the integer expressions over them that inline assembly may hold. */
final class ConstantParser {
  /** From the loosest binding to the tightest. */
  private static final List<List<String>> OPERATORS =
      List.of(
          List.of("||"),
          List.of("&&"),
          List.of("|"),
          List.of("^"),
          List.of("&"),
          List.of("==", "!="),
          List.of("<", ">", "<=", ">="),
          List.of("<<", ">>"),
          List.of("+", "-"),
          List.of("*", "/", "%"));

  private final Lexer lexer;

  ConstantParser(Lexer lexer) {
    this.lexer = lexer;
  }

  Literal expression() {
    lexer.descend();
    Literal value = binary(0);
    if (lexer.accept("?")) {
      Literal ifTrue = expression();
      lexer.expect(":");
      Literal ifFalse = expression();
      value = integerOf(value) != 0 ? ifTrue : ifFalse;
    }
    lexer.ascend();
    return value;
  }

  long integer() {
    return integerOf(expression());
  }

  /** Reads one plain number from 0 to {@code max}. */
  long count(long max) {
    long value = integerOf(number());
    if (value < 0 || value > max) {
      throw lexer.error(Long.toUnsignedString(value) + " is above the limit of " + max);
    }
    return value;
  }

  private Literal binary(int loosest) {
    Literal left = unary();
    for (int level = level(); level >= loosest; level = level()) {
      String operator = lexer.take(Kind.PUNCTUATION, "an operator");
      left = new Literal(apply(operator, integerOf(left), integerOf(binary(level + 1))), Type.S64);
    }
    return left;
  }

  private int level() {
    if (lexer.kind() == Kind.PUNCTUATION && !lexer.at(",") && !lexer.at(";")) {
      for (int level = 0; level < OPERATORS.size(); level++) {
        if (OPERATORS.get(level).contains(lexer.text())) {
          return level;
        }
      }
    }
    return -1;
  }

  private long apply(String operator, long a, long b) {
    if (b == 0 && (operator.equals("/") || operator.equals("%"))) {
      throw lexer.error("a constant is divided by zero");
    }
    return switch (operator) {
      case "|" -> a | b;
      case "^" -> a ^ b;
      case "&" -> a & b;
      case "<<" -> a << b;
      case ">>" -> a >> b;
      case "+" -> a + b;
      case "-" -> a - b;
      case "*" -> a * b;
      case "/" -> a / b;
      case "%" -> Long.remainderUnsigned(a, b);
      default -> holds(operator, a, b) ? 1 : 0;
    };
  }

  private static boolean holds(String operator, long a, long b) {
    return switch (operator) {
      case "||" -> a != 0 || b != 0;
      case "&&" -> a != 0 && b != 0;
      case "==" -> a == b;
      case "!=" -> a != b;
      case "<" -> a < b;
      case ">" -> a > b;
      case "<=" -> a <= b;
      default -> a >= b;
    };
  }

  private Literal unary() {
    if (lexer.kind() == Kind.NUMBER) {
      return number();
    }
    lexer.descend();
    Literal value;
    if (lexer.accept("(")) {
      value = expression();
      lexer.expect(")");
    } else if (lexer.accept("-")) {
      value = negate(unary());
    } else if (lexer.accept("+")) {
      value = unary();
    } else if (lexer.accept("~")) {
      value = new Literal(~integerOf(unary()), Type.S64);
    } else if (lexer.accept("!")) {
      value = new Literal(integerOf(unary()) == 0 ? 1 : 0, Type.S64);
    } else {
      throw lexer.unexpected("a number");
    }
    lexer.ascend();
    return value;
  }

  private static Literal negate(Literal value) {
    long sign = 1L << (value.type().bytes() * 8 - 1);
    return new Literal(value.type().isFloat() ? value.bits() ^ sign : -value.bits(), value.type());
  }

  private long integerOf(Literal value) {
    if (value.type().isFloat()) {
      throw lexer.error("expected an integer but found a floating-point number");
    }
    return value.bits();
  }

  private Literal number() {
    int line = lexer.line();
    String text = lexer.take(Kind.NUMBER, "a number");
    try {
      return parse(text.endsWith("U") ? text.substring(0, text.length() - 1) : text);
    } catch (NumberFormatException e) {
      throw new PtxException(line, "'" + text + "' is not a number");
    }
  }

  private static Literal parse(String text) {
    boolean prefixed = text.length() > 1 && text.charAt(0) == '0';
    return switch (prefixed ? Character.toLowerCase(text.charAt(1)) : ' ') {
      case 'x' -> new Literal(Long.parseUnsignedLong(text.substring(2), 16), Type.S64);
      case 'b' -> new Literal(Long.parseUnsignedLong(text.substring(2), 2), Type.S64);
      case 'f' ->
          new Literal(
              Integer.toUnsignedLong(Integer.parseUnsignedInt(text.substring(2), 16)), Type.F32);
      case 'd' -> new Literal(Long.parseUnsignedLong(text.substring(2), 16), Type.F64);
      default ->
          text.indexOf('.') >= 0 || text.indexOf('e') >= 0 || text.indexOf('E') >= 0
              ? new Literal(Double.doubleToRawLongBits(Double.parseDouble(text)), Type.F64)
              : new Literal(Long.parseUnsignedLong(text, prefixed ? 8 : 10), Type.S64);
    };
  }
}
