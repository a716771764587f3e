package org.cudabeans.emulator.isa;

import org.cudabeans.emulator.ptx.Type;

/** How far an approximate instruction may be from a GPU's result, by the PTX manual's bounds. */
final class Tolerance {
  private Tolerance() {}

  static boolean applies(Specimen specimen) {
    return specimen.has("approx") || specimen.has("full");
  }

  /** The values are bits, and {@code operand} is the instruction's first. */
  static boolean allows(Specimen specimen, long operand, long gpu, long ours) {
    Type type = specimen.form().typeOf(specimen.form().parameters().get(0));
    boolean allowed = allows(specimen, type, operand, gpu, ours);
    return type == Type.F16X2
        ? allowed && allows(specimen, type, operand >> 16, gpu >> 16, ours >> 16)
        : allowed;
  }

  private static boolean allows(Specimen specimen, Type type, long operand, long gpu, long ours) {
    double expected = number(type, gpu);
    double actual = number(type, ours);
    if (Double.compare(expected, actual) == 0) {
      return true;
    }
    // The bound is the GPU's distance from the truth, and our own rounding adds to it.
    double lastPlace = Math.abs(number(type, gpu ^ 1) - expected);
    double bound =
        bound(specimen, type, Math.abs(number(type, operand)), Math.abs(expected), lastPlace);
    return Double.isFinite(expected) && Math.abs(actual - expected) <= bound + lastPlace;
  }

  private static double bound(Specimen specimen, Type type, double x, double y, double lastPlace) {
    if (type == Type.F64) {
      return specimen.has("ftz") ? y * 0x1p-20 : lastPlace;
    }
    if (type != Type.F32) {
      return specimen.opcode().equals("ex2") ? y * Math.pow(2, -9.9) : Math.pow(2, -10.987);
    }
    return switch (specimen.opcode()) {
      case "div", "ex2" -> 2 * lastPlace;
      case "rcp" -> lastPlace;
      case "sqrt" -> y * 0x1p-23;
      case "rsqrt" -> y * Math.pow(2, -22.9);
      case "tanh" -> y * 0x1p-11;
      case "lg2" -> Math.max(y, 1) * 0x1p-22;
      // Beyond a hundred half turns the manual promises nothing.
      case "sin", "cos" -> x > 100 * Math.PI ? 2 : Math.pow(2, x > 2 * Math.PI ? -14.7 : -20.5);
      default -> throw new AssertionError("no bound is known for " + specimen.text());
    };
  }

  private static double number(Type type, long bits) {
    if (type.isFloat()) {
      return type == Type.F64 ? Double.longBitsToDouble(bits) : Float.intBitsToFloat((int) bits);
    }
    int sign = (int) (bits & 0x8000) << 16;
    int shifted = (int) (bits & 0x7fff) << 13;
    return (bits & 0x7c00) == 0x7c00
        ? Float.intBitsToFloat(sign | shifted | 0x7f800000)
        : Float.intBitsToFloat(sign | shifted) * 0x1p112;
  }
}
