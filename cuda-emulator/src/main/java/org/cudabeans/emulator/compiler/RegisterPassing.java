package org.cudabeans.emulator.compiler;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.cudabeans.emulator.ptx.Function;
import org.cudabeans.emulator.ptx.Operand;
import org.cudabeans.emulator.ptx.Space;
import org.cudabeans.emulator.ptx.Statement;
import org.cudabeans.emulator.ptx.Statement.Instruction;
import org.cudabeans.emulator.ptx.Type;
import org.cudabeans.emulator.ptx.Variable;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites parameters and arguments that are registers or numbers as .param variables, so that
 * there is one way to call. The names that it makes up cannot be written in PTX.
 */
final class RegisterPassing {
  private static final String EXIT = "#exit";

  private final List<Statement> before = new ArrayList<>();
  private final List<Statement> after = new ArrayList<>();
  private final Statement.@Nullable Position position;

  private RegisterPassing(Statement.@Nullable Position position) {
    this.position = position;
  }

  /** The same function with none but .param parameters. */
  static Function inDefinition(Function function, Statement.Block body) {
    RegisterPassing passing = new RegisterPassing(null);
    List<Variable> results = passing.formals(function.results(), true);
    List<Variable> parameters = passing.formals(function.parameters(), false);
    if (passing.before.isEmpty()) {
      return function;
    }
    passing.after.add(0, new Statement.Label(EXIT, 0));
    return new Function(
        function.name(),
        function.kernel(),
        results,
        parameters,
        function.directives(),
        passing.around(leavingByExit(body)));
  }

  /** Returns a block to stand for the call, or null if it passes only .param variables. */
  static Statement.@Nullable Block inCall(
      Instruction call, Scope scope, Map<String, Function> functions) {
    RegisterPassing passing = new RegisterPassing(call.position());
    List<Operand> operands = new ArrayList<>();
    List<Variable> formals = List.of();
    for (Operand operand : call.operands()) {
      Function callee = operand instanceof Operand.Name name ? functions.get(name.text()) : null;
      formals = callee == null ? formals : callee.parameters();
      operands.add(
          operand instanceof Operand.Arguments list
              ? passing.actuals(call, scope, list.values(), formals, operands.isEmpty())
              : operand);
    }
    return passing.before.isEmpty() ? null : passing.around(call.withOperands(operands));
  }

  private List<Variable> formals(List<Variable> declared, boolean results) {
    List<Variable> formals = new ArrayList<>();
    for (Variable formal : declared) {
      if (formal.space() != Space.REG) {
        formals.add(formal);
        continue;
      }
      Variable buffer = buffer(formal.type(), formal.elements(), formal.line());
      formals.add(buffer);
      before.add(formal);
      Operand register = new Operand.Name(formal.name(), 0);
      (results ? after : before).add(copy(null, results, buffer, register));
    }
    return formals;
  }

  private Operand actuals(
      Instruction call, Scope scope, List<Operand> given, List<Variable> formals, boolean results) {
    List<Operand> actuals = new ArrayList<>();
    for (Operand actual : scope.withComponents(given)) {
      List<Operand> parts = actual instanceof Operand.Vector v ? v.elements() : List.of(actual);
      Type type = parts.isEmpty() ? null : typeOf(parts.get(0), scope);
      if (type == null) {
        actuals.add(actual);
        continue;
      }
      if (actual instanceof Operand.Literal && actuals.size() < formals.size()) {
        type = formals.get(actuals.size()).type();
      }
      Variable buffer = buffer(type, parts.size(), call.line());
      actuals.add(new Operand.Name(buffer.name(), 0));
      before.add(buffer);
      (results ? after : before).add(copy(call.guard(), !results, buffer, actual));
    }
    return new Operand.Arguments(actuals);
  }

  private static @Nullable Type typeOf(Operand operand, Scope scope) {
    if (operand instanceof Operand.Name name
        && scope.find(name.text()) instanceof Value.Register register) {
      return register.type();
    }
    return operand instanceof Operand.Literal literal ? literal.type() : null;
  }

  private Variable buffer(Type type, long elements, int line) {
    String name = "#passed" + before.size();
    long bytes = type.bytes() * elements;
    return new Variable(Space.PARAM, type, name, bytes, type.bytes(), 0, false, false, null, line);
  }

  private Instruction copy(
      @Nullable Operand guard, boolean stores, Variable buffer, Operand value) {
    List<String> modifiers = new ArrayList<>(List.of("param"));
    if (buffer.elements() > 1) {
      modifiers.add("v" + buffer.elements());
    }
    Type type = buffer.type();
    modifiers.add((type.isFloat() ? type : type.unsigned()).toString());
    Operand address = new Operand.Address(List.of(new Operand.Name(buffer.name(), 0)));
    List<Operand> operands = stores ? List.of(address, value) : List.of(value, address);
    return new Instruction(
        guard, stores ? "st" : "ld", modifiers, operands, buffer.line(), position);
  }

  private Statement.Block around(Statement middle) {
    List<Statement> statements = new ArrayList<>(before);
    statements.add(middle);
    statements.addAll(after);
    return new Statement.Block(statements);
  }

  private static Statement leavingByExit(Statement statement) {
    if (statement instanceof Instruction ret && ret.opcode().equals("ret")) {
      List<Operand> exit = List.of(new Operand.Name(EXIT, 0));
      return new Instruction(ret.guard(), "bra", List.of(), exit, ret.line(), ret.position());
    }
    if (!(statement instanceof Statement.Block block)) {
      return statement;
    }
    List<Statement> statements = new ArrayList<>();
    for (Statement inner : block.statements()) {
      statements.add(leavingByExit(inner));
    }
    return new Statement.Block(statements);
  }
}
