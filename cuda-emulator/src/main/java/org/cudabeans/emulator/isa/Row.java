package org.cudabeans.emulator.isa;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cudabeans.emulator.ptx.Operand;
import org.cudabeans.emulator.ptx.Statement.Instruction;
import org.jspecify.annotations.Nullable;

/**
 * One row of the instruction table, for one opcode.
 *
 * @param part the file that it stands in
 * @param marks for each operand, the slots for its selector and its sign
 */
record Row(
    String part,
    String opcode,
    List<Slot> slots,
    List<Parameter> parameters,
    List<List<Slot>> marks,
    Effect effect,
    List<String> headers,
    String meaning) {
  /** Returns this row with the instruction's modifiers filled in, if it accounts for them all. */
  @Nullable Form match(Instruction instruction) {
    Map<String, String> bindings = new HashMap<>();
    if (!fill(slots, instruction.modifiers(), bindings)) {
      return null;
    }
    List<Operand> operands = new ArrayList<>(instruction.operands());
    for (int i = 0; i < Math.min(operands.size(), marks.size()); i++) {
      List<String> given = List.of();
      if (operands.get(i) instanceof Operand.Marked marked) {
        given = marked.marks();
        operands.set(i, marked.register());
      }
      if (!fill(marks.get(i), given, bindings)) {
        return null;
      }
    }
    Form form = new Form(effect, parameters, bindings, headers, meaning);
    return effect == Effect.CALL || fit(parameters, operands, form) ? form : null;
  }

  private static boolean fill(List<Slot> slots, List<String> given, Map<String, String> bindings) {
    List<String> left = new ArrayList<>(given);
    for (Slot slot : slots) {
      String text = slot.choices().get(slot.takeFrom(left));
      if (text == null) {
        return false;
      }
      bindings.put(slot.name(), text);
    }
    return left.isEmpty();
  }

  private static boolean fit(List<Parameter> parameters, List<Operand> operands, Form form) {
    boolean fits = parameters.size() == operands.size();
    for (int i = 0; fits && i < operands.size(); i++) {
      fits = fits(parameters.get(i), operands.get(i), form);
    }
    return fits;
  }

  private static boolean fits(Parameter parameter, Operand operand, Form form) {
    return switch (parameter.shape()) {
      case SCALAR -> isScalar(operand);
      case LABEL, LABELS -> operand instanceof Operand.Name;
      case ARRAY ->
          operand instanceof Operand.Vector list
              ? form.allows(parameter, list.elements().size())
              : !parameter.length().isEmpty() && form.allows(parameter, 1);
      case BRACKETS ->
          operand instanceof Operand.Address group && fit(parameter.parts(), group.parts(), form);
      case ADDRESS, PLACE ->
          operand instanceof Operand.Address address && address.parts().size() == 1;
      case PAIR ->
          operand instanceof Operand.Pair pair
              ? fit(parameter.parts(), List.of(pair.first(), pair.second()), form)
              : fits(parameter.parts().get(0), operand, form);
      case PACK ->
          operand instanceof Operand.Vector pack && fit(parameter.parts(), pack.elements(), form);
      case ELEMENTS ->
          form.elements()
              == (operand instanceof Operand.Vector vector ? vector.elements().size() : 1);
    };
  }

  private static boolean isScalar(Operand operand) {
    return operand instanceof Operand.Name
        || operand instanceof Operand.Literal
        || operand instanceof Operand.Not;
  }
}
