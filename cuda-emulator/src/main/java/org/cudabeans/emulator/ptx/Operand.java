package org.cudabeans.emulator.ptx;

import java.util.List;

/** An operand as written, before its names are looked up. */
public sealed interface Operand {
  /** A register, variable, function or label, with the constant added to it. */
  record Name(String text, long offset) implements Operand {}

  /** {@code !p}. */
  record Not(Name predicate) implements Operand {}

  /** {@code -a.b0} in a video instruction, whose marks are {@link #MINUS} and {@code b0}. */
  record Marked(Name register, List<String> marks) implements Operand {
    public static final String MINUS = "minus";
  }

  /** A number: an integer of type S64, or the bits of an F32 or F64. */
  record Literal(long bits, Type type) implements Operand {
    /** The bits that this number stands for where a value of the given type is expected. */
    public long bitsAs(Type wanted) {
      if (wanted == type || !wanted.isFloat()) {
        return bits;
      }
      double value =
          switch (type) {
            case F32 -> Float.intBitsToFloat((int) bits);
            case F64 -> Double.longBitsToDouble(bits);
            default -> (double) bits;
          };
      return wanted == Type.F64
          ? Double.doubleToRawLongBits(value)
          : Integer.toUnsignedLong(Float.floatToRawIntBits((float) value));
    }
  }

  /** {@code [a+4]}; texture instructions put several parts between the brackets. */
  record Address(List<Operand> parts) implements Operand {}

  /** {@code {a, b}}. */
  record Vector(List<Operand> elements) implements Operand {}

  /** {@code d|p}. */
  record Pair(Operand first, Operand second) implements Operand {}

  /** {@code (a, b)} in a call. */
  record Arguments(List<Operand> values) implements Operand {}
}
