package org.cudabeans.emulator.compiler;

import java.util.ArrayList;
import java.util.List;
import org.cudabeans.emulator.isa.InstructionTable;
import org.cudabeans.emulator.isa.Parameter;
import org.cudabeans.emulator.ptx.Function;
import org.cudabeans.emulator.ptx.Operand;
import org.cudabeans.emulator.ptx.PtxModule;
import org.cudabeans.emulator.ptx.Space;
import org.cudabeans.emulator.ptx.Type;
import org.cudabeans.emulator.ptx.Variable;
import org.jspecify.annotations.Nullable;

/** Looks up the operands of one instruction. */
final class OperandDecoder {
  private static final int WARP_SIZE = 32;

  private final Linkage linkage;
  private final PtxModule unit;
  private final InstructionTable table;
  private final Scope scope;
  private final Location location;

  OperandDecoder(
      Linkage linkage, PtxModule unit, InstructionTable table, Scope scope, Location location) {
    this.linkage = linkage;
    this.unit = unit;
    this.table = table;
    this.scope = scope;
    this.location = location;
  }

  /** Pairs each parameter with its operand, whose shape the table has checked. */
  List<Step.Binding> bind(List<Parameter> parameters, List<Operand> operands) {
    List<Step.Binding> bindings = new ArrayList<>();
    for (int i = 0; i < parameters.size(); i++) {
      Parameter parameter = parameters.get(i);
      Operand operand =
          operands.get(i) instanceof Operand.Marked marked ? marked.register() : operands.get(i);
      if (parameter.parts().isEmpty()) {
        bindings.add(new Step.Binding(parameter, values(parameter, operand)));
      } else if (parameter.shape() == Parameter.Shape.PAIR && !(operand instanceof Operand.Pair)) {
        bindings.addAll(bind(parameter.parts(), List.of(operand, new Operand.Name("_", 0))));
      } else {
        bindings.addAll(bind(parameter.parts(), partsOf(operand)));
      }
    }
    return bindings;
  }

  private static List<Operand> partsOf(Operand operand) {
    if (operand instanceof Operand.Pair pair) {
      return List.of(pair.first(), pair.second());
    }
    if (operand instanceof Operand.Address address) {
      return address.parts();
    }
    return operand instanceof Operand.Vector vector ? vector.elements() : List.of(operand);
  }

  private List<Value> values(Parameter parameter, Operand operand) {
    List<Value> values = new ArrayList<>();
    if (parameter.shape() == Parameter.Shape.LABEL) {
      values.add(label(((Operand.Name) operand).text()));
    } else if (parameter.shape() == Parameter.Shape.LABELS) {
      List<String> names = scope.labelList(((Operand.Name) operand).text());
      if (names == null) {
        throw new Refusal(location, "an indexed branch has no list of targets");
      }
      for (String name : names) {
        values.add(label(name));
      }
    } else {
      for (Operand part : partsOf(operand)) {
        values.add(parameter.written() ? destination(part) : source(part));
      }
    }
    return values;
  }

  private Value label(String name) {
    if (scope.find(name) instanceof Value.Label label) {
      return label;
    }
    throw new Refusal(location, "the label " + name + " is not defined");
  }

  private Value destination(Operand operand) {
    if (operand instanceof Operand.Name name && name.text().equals("_")) {
      return new Value.Discard();
    }
    if (source(operand) instanceof Value.Register register) {
      return register;
    }
    throw new Refusal(location, "a result must go to a register");
  }

  Value source(Operand operand) {
    if (operand instanceof Operand.Literal literal) {
      return new Value.Constant(literal);
    }
    if (operand instanceof Operand.Not not) {
      return new Value.Not(source(not.predicate()));
    }
    if (operand instanceof Operand.Name name) {
      Value value = named(name.text());
      return name.offset() == 0 ? value : new Value.Offset(value, name.offset());
    }
    throw new Refusal(location, "an operand is not a single, plain value");
  }

  private Value named(String name) {
    Value value = scope.find(name);
    if (value != null && !(value instanceof Value.Label)) {
      return value;
    }
    InstructionTable.Special special = table.special(name);
    if (special != null) {
      return new Value.Special(special);
    }
    Variable variable = unit.variables().get(name);
    if (variable != null
        && (variable.space() == Space.SHARED || linkage.numberOf(variable) != null)) {
      return new Value.Symbol(variable);
    }
    Long number =
        name.equals("WARP_SZ")
            ? Long.valueOf(WARP_SIZE)
            : linkage.addressOf(unit.functions().get(name));
    if (number != null) {
      return new Value.Constant(new Operand.Literal(number, Type.S64));
    }
    throw new Refusal(location, name + " is not defined in the program, nor known to the emulator");
  }

  /**
   * Decodes {@code call (results), target, (arguments), prototype}; only the target is required.
   */
  Step.Call call(List<Operand> operands, @Nullable Value guard) {
    List<Variable> results = parameters(operands, 0);
    int at = !operands.isEmpty() && operands.get(0) instanceof Operand.Arguments ? 1 : 0;
    if (at >= operands.size()
        || !(operands.get(at) instanceof Operand.Name target)
        || results.size() > 1) {
      throw new Refusal(location, "a call is malformed");
    }
    Value pointer = scope.find(target.text()) == null ? null : source(target);
    Function callee = unit.functions().get(target.text());
    return new Step.Call(
        location,
        guard,
        callee == null ? target.text() : callee.name(),
        pointer,
        results,
        parameters(operands, at + 1));
  }

  private List<Variable> parameters(List<Operand> operands, int at) {
    List<Variable> parameters = new ArrayList<>();
    if (at < operands.size() && operands.get(at) instanceof Operand.Arguments list) {
      for (Operand operand : list.values()) {
        if (!(source(operand) instanceof Value.Symbol symbol)
            || symbol.variable().space() != Space.PARAM) {
          throw new Refusal(location, "an argument is no register, number or .param variable");
        }
        parameters.add(symbol.variable());
      }
    }
    return parameters;
  }
}
