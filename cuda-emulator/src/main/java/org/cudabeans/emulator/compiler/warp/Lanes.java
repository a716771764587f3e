package org.cudabeans.emulator.compiler.warp;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.cudabeans.emulator.compiler.CValues;
import org.cudabeans.emulator.ptx.Type;
import org.jspecify.annotations.Nullable;

/**
 * A value in all lanes of a warp, as C expressions.
 *
 * @param type pred, or an integer or floating-point type of 32 or 64 bits
 * @param parts one scalar if it is uniform, a base for each segment if it is linear or indexed, and
 *     vectors if it is varying; a varying predicate has all bits set where it holds
 * @param indices if it is indexed, the first index of each segment
 */
record Lanes(Type type, Shape shape, List<String> parts, List<String> indices) {
  Lanes(Type type, Shape shape, List<String> parts) {
    this(type, shape, parts, List.of());
  }

  static Lanes constant(Type type, long bits) {
    long value = wrapped(type, bits);
    return new Lanes(
        type, new Shape.Constant(value), List.of("((" + type + ")" + CValues.hex(value) + ")"));
  }

  static Lanes uniform(Type type, String scalar) {
    return new Lanes(type, Shape.Linear.UNIFORM, List.of(scalar));
  }

  static List<String> each(int count, IntFunction<String> part) {
    return IntStream.range(0, count).mapToObj(part).toList();
  }

  /** The number that a variable of the type would hold. */
  static long wrapped(Type type, long bits) {
    return switch (type) {
      case PRED -> bits == 0 ? 0 : 1;
      case S32 -> (int) bits;
      case U32 -> Integer.toUnsignedLong((int) bits);
      default -> bits;
    };
  }

  static boolean isSigned(Type type) {
    return type == Type.S8 || type == Type.S16 || type == Type.S32 || type == Type.S64;
  }

  /** The C type of one lane of a vector. */
  static Type laneType(Type type) {
    return type == Type.PRED ? Type.S32 : type;
  }

  String scalar(int segment) {
    return parts.get(parts.size() == 1 ? 0 : segment);
  }

  @Nullable Long number() {
    return shape instanceof Shape.Constant constant ? constant.bits() : null;
  }

  boolean isWide() {
    return type.bytes() == Long.BYTES;
  }
}
