package org.cudabeans.emulator.compiler;

import java.util.IdentityHashMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.cudabeans.emulator.ptx.Type;
import org.cudabeans.emulator.ptx.Variable;

/** The C for reading and writing the values of one routine. No name from the PTX reaches it. */
public final class CValues {
  private final Linkage linkage;
  private final Layout layout;
  private final IdentityHashMap<Variable, String> buffers = new IdentityHashMap<>();
  private final Set<Integer> deviceVariables = new TreeSet<>();

  public CValues(Linkage linkage, Layout layout) {
    this.linkage = linkage;
    this.layout = layout;
  }

  /** The C variable that points to a parameter's bytes. */
  public String buffer(Variable parameter) {
    buffers.putIfAbsent(parameter, "p" + buffers.size());
    return buffers.get(parameter);
  }

  /**
   * The numbers N of the device variables read so far, whose addresses are wanted in {@code gN}.
   */
  Set<Integer> deviceVariables() {
    return deviceVariables;
  }

  public static String name(Value.Register register) {
    return "r" + register.number();
  }

  /** An expression that, when it is assigned to a C variable of the type, gives the value. */
  public String read(Value value, Type type) {
    if (value instanceof Value.Register register) {
      return reinterpret(name(register), register.type(), type);
    }
    if (value instanceof Value.Constant constant) {
      long bits = constant.literal().bitsAs(type);
      long kept =
          type == Type.PRED
              ? Long.signum(bits) & 1
              : bits & (-1L >>> (Long.SIZE - Byte.SIZE * type.bytes()));
      return reinterpret(hex(kept), Type.U64, type);
    }
    if (value instanceof Value.Special special) {
      Type own = special.register().type();
      return reinterpret("(" + own + ")(" + special.register().meaning() + ")", own, type);
    }
    if (value instanceof Value.Not not) {
      return "!" + read(not.predicate(), Type.PRED);
    }
    if (value instanceof Value.Offset offset) {
      return reinterpret(
          "(" + read(offset.base(), Type.U64) + " + " + hex(offset.bytes()) + ")", Type.U64, type);
    }
    return reinterpret(address(((Value.Symbol) value).variable()), Type.U64, type);
  }

  /** A register that is wider than the type gets the value extended, as C's assignment does it. */
  static String write(Value.Register register, String expression, Type type) {
    return name(register) + " = " + reinterpret(expression, type, register.type()) + ";";
  }

  private String address(Variable variable) {
    return switch (variable.space()) {
      case SHARED -> hex(layout.offsetOf(variable));
      case LOCAL -> "(locals + " + layout.offsetOf(variable) + ")";
      case PARAM -> "GENERIC(" + buffer(variable) + ")";
      default -> {
        int number = Objects.requireNonNull(linkage.numberOf(variable));
        deviceVariables.add(number);
        yield "g" + number;
      }
    };
  }

  private static String reinterpret(String expression, Type from, Type to) {
    if (from == to) {
      return expression;
    }
    String bits = from.isFloat() ? "bits_of_" + from + "(" + expression + ")" : expression;
    return to.isFloat() ? "as_" + to + "(" + bits + ")" : bits;
  }

  /** These lead from a faulting host instruction back to the user's source. */
  public static String lineDirective(Location location) {
    return "\n#line " + location.line() + " " + quote(location.file()) + "\n";
  }

  public static String hex(long bits) {
    return "0x" + Long.toHexString(bits) + "ull";
  }

  /** A string literal; each character of the text is one byte. */
  public static String quote(String text) {
    StringBuilder literal = new StringBuilder("\"");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ' || c > '~' || c == '"' || c == '\\' || c == '?') {
        literal.append('\\').append(Integer.toOctalString(01000 | (c & 0xff)), 1, 4);
      } else {
        literal.append(c);
      }
    }
    return literal.append('"').toString();
  }
}
