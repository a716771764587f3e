package org.cudabeans.emulator.compiler;

import java.util.List;
import java.util.Map;
import org.cudabeans.emulator.isa.Form;
import org.cudabeans.emulator.isa.Parameter;
import org.cudabeans.emulator.ptx.Space;
import org.cudabeans.emulator.ptx.Type;
import org.cudabeans.emulator.ptx.Variable;

/** Wraps an instruction's meaning in the C that fetches its operands and stores its results. */
public final class OperationEmitter {
  private final CValues values;
  private final StringBuilder out;

  public OperationEmitter(CValues values, StringBuilder out) {
    this.values = values;
    this.out = out;
  }

  public void call(Step.Call call, Map<String, String> functionNames) {
    if (call.pointer() != null) {
      out.append("FUNCTION_AT(").append(values.read(call.pointer(), Type.U64)).append(')');
    } else {
      out.append(functionNames.getOrDefault(call.callee(), "builtin_" + call.callee()));
    }
    out.append("(self, frame, ");
    out.append(call.results().isEmpty() ? "0" : values.buffer(call.results().get(0)));
    out.append(", (u8 *const[]){");
    for (Variable argument : call.arguments()) {
      out.append(values.buffer(argument)).append(", ");
    }
    out.append("0});");
  }

  public void emit(Step.Operation operation) {
    switch (operation.effect()) {
      case JUMP -> jump(operation.operands());
      case RETURN -> out.append("return;");
      case POLL -> compute("POLL(); ", operation);
      case YIELD -> compute("YIELD(); ", operation);
      default -> compute("", operation);
    }
  }

  private void jump(List<Step.Binding> operands) {
    List<Value> targets = operands.get(operands.size() - 1).values();
    if (operands.size() == 1) {
      out.append(goTo(targets.get(0)));
      return;
    }
    out.append("switch ((u32)")
        .append(values.read(operands.get(0).values().get(0), Type.U32))
        .append(") {");
    for (int i = 0; i < targets.size(); i++) {
      out.append(" case ").append(i).append(": ").append(goTo(targets.get(i)));
    }
    out.append(" default: FAULT(CB_BAD_JUMP, 0); }");
  }

  private static String goTo(Value label) {
    return "goto L" + ((Value.Label) label).number() + ";";
  }

  private void compute(String prelude, Step.Operation operation) {
    Form form = operation.form();
    out.append("{ ").append(prelude);
    for (Step.Binding binding : operation.operands()) {
      if (binding.parameter().shape() == Parameter.Shape.ADDRESS) {
        int bytes = form.typeOf(binding.parameter()).bytes() * form.elements();
        out.append("u8 *const at = ")
            .append(pointer(operation, binding.values().get(0), bytes))
            .append("; ");
      }
    }
    if (form.elements() == 1) {
      element(operation, 0);
    } else {
      for (int i = 0; i < form.elements(); i++) {
        out.append("{ ");
        element(operation, i);
        out.append("} ");
      }
    }
    out.append('}');
  }

  private void element(Step.Operation operation, int index) {
    Form form = operation.form();
    StringBuilder results = new StringBuilder();
    for (Step.Binding binding : operation.operands()) {
      Parameter parameter = binding.parameter();
      Type type = form.typeOf(parameter);
      if (parameter.shape() == Parameter.Shape.ADDRESS) {
        out.append("u8 *const ")
            .append(parameter.name())
            .append(" = at + ")
            .append(index * type.bytes())
            .append("; ");
        continue;
      }
      if (parameter.shape() == Parameter.Shape.ARRAY) {
        array(binding, form, results);
        continue;
      }
      Value value = binding.values().get(parameter.shape() == Parameter.Shape.ELEMENTS ? index : 0);
      out.append(type).append(' ').append(parameter.name());
      if (parameter.written()) {
        results.append(result(value, parameter.name(), type, form));
      } else {
        out.append(" = ").append(flushed(values.read(value, type), type, form));
      }
      out.append("; ");
    }
    out.append(form.meaning()).append(' ').append(results);
  }

  private void array(Step.Binding binding, Form form, StringBuilder results) {
    Parameter parameter = binding.parameter();
    Type type = form.typeOf(parameter);
    out.append(type + " " + parameter.name() + "[" + binding.values().size() + "] = {");
    for (int i = 0; i < binding.values().size(); i++) {
      Value value = binding.values().get(i);
      if (parameter.written()) {
        results.append(result(value, parameter.name() + "[" + i + "]", type, form));
      } else {
        out.append(flushed(values.read(value, type), type, form)).append(", ");
      }
    }
    out.append("}; ");
  }

  private static String result(Value target, String variable, Type type, Form form) {
    if (!(target instanceof Value.Register register)) {
      return "";
    }
    String result = flushed(variable, type, form);
    if (form.saturates() && type.isFloat()) {
      result = "saturate_" + type + "(" + result + ")";
    }
    return CValues.write(register, result, type) + " ";
  }

  private static String flushed(String expression, Type type, Form form) {
    return form.flushesToZero() && type == Type.F32 ? "flush(" + expression + ")" : expression;
  }

  private String pointer(Step.Operation operation, Value address, int bytes) {
    Value base = address instanceof Value.Offset sum ? sum.base() : address;
    long offset = address instanceof Value.Offset sum ? sum.bytes() : 0;
    String space = operation.form().space();
    if (base instanceof Value.Symbol symbol) {
      Variable variable = symbol.variable();
      if (variable.space() == Space.PARAM) {
        if (offset < 0 || offset > variable.bytes() - bytes) {
          throw new Refusal(
              operation.location(), "an access lies outside the parameter " + variable.name());
        }
        return values.buffer(variable) + " + " + offset;
      }
      space = variable.space().toString();
    }
    return (space.equals("shared") ? "SHARED_AT(" : "DEVICE_AT(")
        + values.read(base, Type.U64)
        + ", "
        + CValues.hex(offset)
        + ", "
        + bytes
        + ")";
  }
}
