package org.cudabeans.emulator.compiler;

import java.util.Map;
import org.cudabeans.emulator.compiler.debug.Frame;
import org.cudabeans.emulator.ptx.Function;
import org.cudabeans.emulator.ptx.Space;
import org.cudabeans.emulator.ptx.Type;
import org.cudabeans.emulator.ptx.Variable;
import org.jspecify.annotations.Nullable;

/** Writes one routine as a C function that one CUDA thread runs. */
public final class RoutineEmitter {
  private final Routine routine;
  private final Layout layout;
  private final Map<String, String> functionNames;
  private final CValues values;
  private final StringBuilder body = new StringBuilder();
  private final Outliner outliner;
  private final @Nullable CheckSites sites;
  private final @Nullable Frame debugFrame;
  private @Nullable Location current;

  RoutineEmitter(
      Program program,
      Routine routine,
      Layout layout,
      Map<String, String> functionNames,
      @Nullable Frame debugFrame) {
    this.routine = routine;
    this.layout = layout;
    this.functionNames = functionNames;
    this.debugFrame = debugFrame;
    values = new CValues(program.linkage(), layout);
    sites =
        layout.isChecked()
            ? new CheckSites(routine, layout, program.linkage().unitOf(routine.source().name()))
            : null;
    outliner = new Outliner(String.valueOf(functionNames.get(routine.source().name())), values);
  }

  void emit(StringBuilder out) {
    Location first = null;
    for (Step step : routine.steps()) {
      if (step instanceof Step.Target target) {
        body.append(" L").append(target.label().number()).append(":;");
        body.append(debugFrame == null ? "" : debugFrame.at(target));
      } else {
        begin(step.location(), step.guard());
        body.append(debugFrame == null ? codeOf(step) : debugFrame.around(step, codeOf(step)));
      }
      first = first == null ? current : first;
    }
    out.append(outliner.definitions());
    if (first != null) {
      out.append(CValues.lineDirective(first));
    }
    prologue(out);
    out.append(outliner.isUsed() ? Outliner.BUFFER : "");
    out.append(body).append("\n}\n").append(debugFrame == null ? "" : debugFrame.closing());
  }

  /** One statement. */
  private String codeOf(Step step) {
    StringBuilder code = new StringBuilder();
    OperationEmitter operations = new OperationEmitter(values, code);
    String noting = isShown(step.location()) ? "NOTE_CALL(); " : "";
    if (!(step instanceof Step.Operation operation)) {
      operations.call((Step.Call) step, functionNames);
      return "{ " + noting + code + " }";
    }
    if (Outliner.takes(operation)) {
      code.append("{ ").append(noting).append(outliner.call(operation)).append(" }");
    } else {
      operations.emit(operation);
    }
    return sites == null ? code.toString() : "{ " + sites.before(operation) + code + " }";
  }

  private void begin(Location source, @Nullable Value guard) {
    Location location = isShown(source) ? source : new Location("<emulator>", source.line());
    boolean sameFile = current != null && current.file().equals(location.file());
    body.append(sameFile ? "\n#line " + location.line() + "\n" : CValues.lineDirective(location));
    current = location;
    body.append(debugFrame == null ? "" : debugFrame.before(source));
    if (guard != null) {
      body.append("if (").append(values.read(guard, Type.PRED)).append(") ");
    }
  }

  /** What goes wrong in a library's function is shown at the user's call of it. */
  private boolean isShown(Location location) {
    return routine.source().kernel() || !location.inLibrary();
  }

  private void prologue(StringBuilder out) {
    Function function = routine.source();
    out.append(function.kernel() ? "KERNEL(" : "FUNCTION(")
        .append(functionNames.get(function.name()));
    out.append(function.kernel() ? ") { ENTER_KERNEL();" : ") { ENTER_FUNCTION();");
    Layout.Area frame = layout.frameOf(routine);
    if (frame.bytes() > 0) {
      out.append(" PUSH_FRAME(")
          .append(frame.bytes())
          .append(", ")
          .append(frame.alignment())
          .append(");");
    }
    out.append('\n');
    declareParametersAndVariables(routine, layout, values, out);
    for (Variable variable : routine.variables()) {
      if (variable.space() == Space.PARAM) {
        out.append("_Alignas(").append(Math.max(variable.alignment(), Long.BYTES)).append(") u8 ");
        out.append(values.buffer(variable))
            .append('[')
            .append(Math.max(1, variable.bytes()))
            .append("];\n");
      }
    }

    if (debugFrame != null) {
      out.append(debugFrame.opening(frame.bytes() > 0));
      return;
    }
    for (Value.Register register : routine.registers()) {
      out.append(register.type()).append(' ').append(CValues.name(register)).append(" = 0;\n");
    }
  }

  /** Comes after the body is written, which shows the device variables that it reads. */
  public static void declareParametersAndVariables(
      Routine routine, Layout layout, CValues values, StringBuilder out) {
    Function function = routine.source();
    for (int i = 0; i < function.parameters().size(); i++) {
      Variable parameter = function.parameters().get(i);
      String bytes =
          function.kernel()
              ? "block->parameters + " + layout.offsetOf(parameter)
              : "arguments[" + i + "]";
      out.append("u8 *const " + values.buffer(parameter) + " = " + bytes + ";\n");
    }
    for (Variable result : function.results()) {
      out.append("u8 *const " + values.buffer(result) + " = result;\n");
    }
    for (int number : values.deviceVariables()) {
      out.append("const u64 g" + number + " = block->variables[" + number + "];\n");
    }
  }
}
