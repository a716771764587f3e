package org.cudabeans.emulator.compiler.debug;

import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.cudabeans.emulator.compiler.Layout;
import org.cudabeans.emulator.compiler.Linkage;
import org.cudabeans.emulator.dwarf.Dwarf;
import org.cudabeans.emulator.dwarf.Section;
import org.cudabeans.emulator.ptx.PtxModule;
import org.cudabeans.emulator.ptx.Space;
import org.cudabeans.emulator.ptx.Variable;
import org.jspecify.annotations.Nullable;

/** Turns nvcc's expressions for where a variable is into ones for where the emulator keeps it. */
final class Whereabouts {
  /** The DWARF number of the register that {@code debug.h} keeps the frame in: rbx or x19. */
  private static final int FRAME_REGISTER =
      System.getProperty("os.arch").equals("aarch64") ? 19 : 3;

  private static final long VIEW_DISTANCE = 1L << 44;

  private final Linkage linkage;
  private final Layout layout;
  private final PtxModule unit;

  Whereabouts(Linkage linkage, Layout layout, PtxModule unit) {
    this.linkage = linkage;
    this.layout = layout;
    this.unit = unit;
  }

  @SuppressWarnings("EnumOrdinal") // The constants are in the order of their slots.
  static String pointer(Frame.Pointer which, long offset) {
    return slot(which.ordinal()) + operation(Dwarf.OP_DEREF) + plus(offset);
  }

  /** Null if the variable is nowhere, or the expression is beyond us. */
  @Nullable String translate(Section expression, @Nullable Frame frame) {
    StringBuilder out = new StringBuilder();
    while (expression.hasMore()) {
      int code = expression.nextByte();
      String translated =
          switch (code) {
            case Dwarf.OP_ADDR -> address(expression.word(Long.BYTES), frame);
            case Dwarf.OP_REGX -> register(expression.unsigned(), frame);
            case Dwarf.OP_BREGX ->
                behindRegister(register(expression.unsigned(), frame), expression.signed());
            case Dwarf.OP_PLUS_UCONST, Dwarf.OP_CONSTU, Dwarf.OP_PIECE ->
                operation(code) + ".uleb128 " + Long.toUnsignedString(expression.unsigned()) + "\n";
            case Dwarf.OP_CONSTS -> operation(code) + ".sleb128 " + expression.signed() + "\n";
            case Dwarf.OP_DEREF,
                Dwarf.OP_PLUS,
                Dwarf.OP_MINUS,
                Dwarf.OP_NOP,
                Dwarf.OP_STACK_VALUE ->
                operation(code);
            default -> null;
          };
      if (translated == null) {
        return null;
      }
      out.append(translated);
    }
    return out.toString();
  }

  private static @Nullable String behindRegister(@Nullable String register, long offset) {
    return register == null ? null : register + operation(Dwarf.OP_DEREF) + plus(offset);
  }

  /** A register's number is its name in ASCII. */
  private static @Nullable String register(long number, @Nullable Frame frame) {
    String name = new String(BigInteger.valueOf(number).toByteArray(), StandardCharsets.US_ASCII);
    return frame == null
        ? null
        : frame.routine.registers().stream()
            .filter(register -> register.name().equals(name))
            .findFirst()
            .map(register -> slot(Frame.slotOf(register)))
            .orElse(null);
  }

  private @Nullable String address(Section.Word word, @Nullable Frame frame) {
    if (frame != null) {
      List<Variable> parameters = frame.routine.source().parameters();
      for (int i = 0; i < parameters.size(); i++) {
        if (parameters.get(i).name().equals(word.symbol())) {
          return frame.routine.source().kernel()
              ? pointer(
                  Frame.Pointer.PARAMETERS, layout.offsetOf(parameters.get(i)) + word.number())
              : pointer(Frame.Pointer.PARAMETERS, (long) Long.BYTES * i)
                  + operation(Dwarf.OP_DEREF)
                  + plus(word.number());
        }
      }
      for (Variable variable : frame.routine.variables()) {
        if (variable.name().equals(word.symbol())) {
          return address(variable, word.number());
        }
      }
    }
    Variable variable = unit.variables().get(word.symbol());
    return variable == null ? null : address(variable, word.number());
  }

  private @Nullable String address(Variable variable, long offset) {
    if (variable.space() == Space.LOCAL) {
      return pointer(Frame.Pointer.LOCALS, layout.offsetOf(variable) + offset);
    }
    if (variable.space() == Space.SHARED) {
      return layout.hasPlaced(variable) || variable.external()
          ? pointer(Frame.Pointer.SHARED, layout.offsetOf(variable) + offset)
          : null;
    }
    Integer number = linkage.numberOf(variable);
    // Where kernels reach it, a debugger can also write it.
    return number == null
        ? null
        : pointer(Frame.Pointer.VARIABLES, (long) Long.BYTES * number)
            + operation(Dwarf.OP_DEREF)
            + plus(offset - VIEW_DISTANCE);
  }

  private static String slot(long number) {
    return operation(Dwarf.OP_BREG0 + FRAME_REGISTER)
        + ".sleb128 "
        + number * Frame.SLOT_BYTES
        + "\n";
  }

  private static String plus(long offset) {
    return operation(Dwarf.OP_CONSTS) + ".sleb128 " + offset + "\n" + operation(Dwarf.OP_PLUS);
  }

  private static String operation(int code) {
    return ".byte " + code + "\n";
  }
}
