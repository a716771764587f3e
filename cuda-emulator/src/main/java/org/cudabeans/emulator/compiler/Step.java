package org.cudabeans.emulator.compiler;

import java.util.List;
import org.cudabeans.emulator.isa.Effect;
import org.cudabeans.emulator.isa.Form;
import org.cudabeans.emulator.isa.Parameter;
import org.cudabeans.emulator.ptx.Statement;
import org.cudabeans.emulator.ptx.Variable;
import org.jspecify.annotations.Nullable;

/** One element of a decoded function. */
sealed interface Step {
  record Target(Value.Label label) implements Step {}

  /**
   * An instruction and its row of the table.
   *
   * @param operands the values given for each of the row's parameters, with groups taken apart
   */
  record Operation(
      Statement.Instruction source,
      Location location,
      @Nullable Value guard,
      Form form,
      Effect effect,
      List<Binding> operands)
      implements Step {
    Operation withEffect(Effect newEffect) {
      return new Operation(source, location, guard, form, newEffect, operands);
    }
  }

  record Binding(Parameter parameter, List<Value> values) {}

  /** A call of the function {@code callee} or, if there is a {@code pointer}, through that. */
  record Call(
      Location location,
      @Nullable Value guard,
      String callee,
      @Nullable Value pointer,
      List<Variable> results,
      List<Variable> arguments)
      implements Step {}
}
