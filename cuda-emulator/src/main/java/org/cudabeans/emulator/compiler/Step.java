package org.cudabeans.emulator.compiler;

import java.util.ArrayList;
import java.util.List;
import org.cudabeans.emulator.isa.Effect;
import org.cudabeans.emulator.isa.Form;
import org.cudabeans.emulator.isa.Parameter;
import org.cudabeans.emulator.ptx.Statement;
import org.cudabeans.emulator.ptx.Variable;
import org.jspecify.annotations.Nullable;

/** One element of a decoded function. */
public sealed interface Step {
  Location location();

  @Nullable Value guard();

  /** What it reads, besides its guard. */
  default List<Value> inputs() {
    return List.of();
  }

  default List<Value.Register> outputs() {
    return List.of();
  }

  record Target(Value.Label label, String name) implements Step {
    @Override
    public Location location() {
      throw new UnsupportedOperationException("A label is no instruction");
    }

    @Override
    public @Nullable Value guard() {
      return null;
    }
  }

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
    @Override
    public List<Value> inputs() {
      List<Value> inputs = new ArrayList<>();
      for (Binding binding : operands) {
        inputs.addAll(binding.parameter().written() ? List.of() : binding.values());
      }
      return inputs;
    }

    @Override
    public List<Value.Register> outputs() {
      List<Value.Register> outputs = new ArrayList<>();
      for (Binding binding : operands) {
        for (Value value : binding.values()) {
          if (binding.parameter().written() && value instanceof Value.Register register) {
            outputs.add(register);
          }
        }
      }
      return outputs;
    }

    public Operation withEffect(Effect newEffect) {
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
      implements Step {
    @Override
    public List<Value> inputs() {
      return pointer == null ? List.of() : List.of(pointer);
    }
  }
}
