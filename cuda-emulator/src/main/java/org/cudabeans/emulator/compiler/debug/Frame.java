package org.cudabeans.emulator.compiler.debug;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.cudabeans.emulator.compiler.CValues;
import org.cudabeans.emulator.compiler.Location;
import org.cudabeans.emulator.compiler.Routine;
import org.cudabeans.emulator.compiler.Step;
import org.cudabeans.emulator.compiler.Value;
import org.jspecify.annotations.Nullable;

/**
 * One routine as a debugger sees it. Its PTX registers lie in an array on the stack, which a host
 * register points to, after the addresses that {@code debug.h} puts first.
 */
public final class Frame {
  /** In the order of {@code DEBUG_FRAME}. */
  enum Pointer {
    THREAD_INDEX,
    BLOCK_INDEX,
    SHARED,
    LOCALS,
    PARAMETERS,
    VARIABLES
  }

  static final int SLOT_BYTES = 16;

  /** What a statement needs at most, in code that is not optimised. */
  private static final int STACK_BYTES_PER_STEP = 512;

  /** A line of the user's starts at a label. A debugger stops only at those of statements. */
  record Row(String label, Location location, boolean statement) {}

  final Routine routine;
  final String name;
  final List<Row> rows = new ArrayList<>();
  private final Map<String, String> labels = new HashMap<>();
  private final Set<Value> jumpedTo = new HashSet<>();
  private @Nullable Location line;
  private boolean pastEntry;

  public Frame(Routine routine, String name) {
    this.routine = routine;
    this.name = name;
    for (Step step : routine.steps()) {
      if (step instanceof Step.Target target) {
        labels.put(
            target.name(),
            target.name().startsWith("$L__func_begin")
                ? start()
                : target.name().startsWith("$L__func_end") ? end() : labelOf(target));
      }
      step.inputs().stream().filter(Value.Label.class::isInstance).forEach(jumpedTo::add);
    }
  }

  public static long extraStackBytes(Routine routine) {
    return (long) STACK_BYTES_PER_STEP * routine.steps().size();
  }

  String start() {
    return name;
  }

  String end() {
    return ".L" + name + "_end";
  }

  /** Ours for one of the PTX. */
  @Nullable String label(@Nullable String ptxLabel) {
    return labels.get(ptxLabel);
  }

  private String labelOf(Step.Target target) {
    return ".L" + name + "_" + target.label().number();
  }

  static long slotOf(Value.Register register) {
    return (long) Pointer.values().length + register.number();
  }

  /** The C that takes the place of the registers' declarations. */
  public String opening(boolean hasLocals) {
    StringBuilder out = new StringBuilder();
    out.append(
        "DEBUG_FRAME(%d, %s, %s);\n"
            .formatted(
                routine.registers().size(),
                hasLocals ? "locals" : "0",
                routine.source().kernel() ? "block->parameters" : "arguments"));
    for (Value.Register register : routine.registers()) {
      out.append(
          "#define %s REGISTER(%s, %d)\n"
              .formatted(CValues.name(register), register.type(), slotOf(register)));
    }
    return out.toString();
  }

  /** The C that follows the function. */
  public String closing() {
    StringBuilder out = new StringBuilder("__asm__(\"" + end() + ":\");\n");
    routine.registers().forEach(register -> out.append("#undef " + CValues.name(register) + "\n"));
    return out.toString();
  }

  /** The C for a label. */
  public String at(Step.Target target) {
    if (pastEntry && jumpedTo.contains(target.label())) {
      line = null;
    }
    return " LABEL(\"" + labelOf(target) + "\");";
  }

  /** The C that comes before an instruction. */
  public String before(Location location) {
    if (location.inLibrary() || location.equals(line)) {
      return "";
    }
    line = location;
    if (rows.isEmpty()) {
      // The function's own line, where its parameters are fetched.
      rows.add(new Row(start(), location, true));
      return "";
    }
    String label = ".L" + name + "_line" + rows.size();
    // A debugger takes all before the second row for the prologue.
    if (pastEntry) {
      rows.add(new Row(label + "_wait", location, false));
    }
    pastEntry = true;
    rows.add(new Row(label, location, true));
    return "STATEMENT(\"" + label + "\", " + location.line() + "); ";
  }

  /** Wraps the C of an instruction. */
  public String around(Step step, String code) {
    if (!(step instanceof Step.Operation operation)) {
      return "APART_IF_STEPPING(" + code + ")";
    }
    return switch (operation.effect()) {
      case RETURN -> routine.source().kernel() ? "END_THREAD();" : "KEEPING_LABELS(" + code + ")";
      case EXIT -> "END_THREAD();";
      case JUMP, TRAP -> "KEEPING_LABELS(" + code + ")";
      // Two copies of these would be two instructions, where lanes must come to the same.
      case BARRIER, WARP ->
          code.contains("CONVERGE") || code.contains("SITE")
              ? code
              : "APART_IF_STEPPING(" + code + ")";
      default -> code;
    };
  }
}
