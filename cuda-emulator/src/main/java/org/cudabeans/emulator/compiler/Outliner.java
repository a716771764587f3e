package org.cudabeans.emulator.compiler;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cudabeans.emulator.isa.Effect;
import org.cudabeans.emulator.ptx.Type;

/**
 * Gives each form of matrix instruction one C function. Unrolled kernels have them by the thousand,
 * and the C compiler would take many minutes over that many copies of their arrays.
 */
final class Outliner {
  /** What a routine declares, to pass operands and results in. */
  static final String BUFFER = "u64 passed[64];\n";

  private final Map<String, String> names = new HashMap<>();
  private final StringBuilder definitions = new StringBuilder("\n#line 1 \"<emulator>\"\n");
  private final String prefix;
  private final CValues values;

  Outliner(String prefix, CValues values) {
    this.prefix = prefix;
    this.values = values;
  }

  static boolean takes(Step.Operation operation) {
    return operation.effect() == Effect.WARP && !operation.form().headers().isEmpty();
  }

  boolean isUsed() {
    return !names.isEmpty();
  }

  CharSequence definitions() {
    return definitions;
  }

  String call(Step.Operation operation) {
    StringBuilder passing = new StringBuilder();
    StringBuilder taking = new StringBuilder();
    StringBuilder prologue = new StringBuilder();
    StringBuilder epilogue = new StringBuilder();
    List<Step.Binding> inside = new ArrayList<>();
    int count = 0;
    for (Step.Binding binding : operation.operands()) {
      Type type = operation.form().typeOf(binding.parameter());
      List<Value> standIns = new ArrayList<>();
      for (Value value : binding.values()) {
        String cell = "*(" + type + " *)(passed + " + count + ")";
        Value.Register standIn = new Value.Register(count++, "", type);
        String name = CValues.name(standIn);
        boolean written = binding.parameter().written();
        standIns.add(value instanceof Value.Constant ? value : standIn);
        prologue.append(type + " " + name + " = " + (written ? "0" : cell) + "; ");
        if (!written) {
          passing.append(cell + " = " + values.read(value, type) + "; ");
        } else if (value instanceof Value.Register register) {
          epilogue.append(" " + cell + " = " + name + ";");
          taking.append(' ').append(CValues.write(register, cell, type));
        }
      }
      inside.add(new Step.Binding(binding.parameter(), standIns));
    }
    new OperationEmitter(values, prologue)
        .emit(
            new Step.Operation(
                operation.source(),
                operation.location(),
                null,
                operation.form(),
                operation.effect(),
                inside));
    return passing
        + functionWith(prologue.append(epilogue).toString())
        + "(self, passed);"
        + taking;
  }

  private String functionWith(String body) {
    if (names.putIfAbsent(body, prefix + "_form" + names.size()) == null) {
      definitions.append("FORM(" + names.get(body) + ") { ENTER_KERNEL(); " + body + " }\n");
    }
    return String.valueOf(names.get(body));
  }
}
