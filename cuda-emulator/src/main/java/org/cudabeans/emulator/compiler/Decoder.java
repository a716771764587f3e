package org.cudabeans.emulator.compiler;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.cudabeans.emulator.isa.Effect;
import org.cudabeans.emulator.isa.Form;
import org.cudabeans.emulator.isa.InstructionTable;
import org.cudabeans.emulator.ptx.Function;
import org.cudabeans.emulator.ptx.Operand;
import org.cudabeans.emulator.ptx.PtxException;
import org.cudabeans.emulator.ptx.PtxModule;
import org.cudabeans.emulator.ptx.Space;
import org.cudabeans.emulator.ptx.Statement;
import org.cudabeans.emulator.ptx.Variable;
import org.jspecify.annotations.Nullable;

/** Turns a function's nested statements into steps, matching each instruction with the table. */
final class Decoder {
  private final Linkage linkage;
  private final InstructionTable table;
  private final PtxModule unit;
  private final Routine routine;
  private int labels;
  private @Nullable Location lastKnown;

  private Decoder(Linkage linkage, InstructionTable table, Function function) {
    this.linkage = linkage;
    this.table = table;
    unit = linkage.unitOf(function.name());
    routine = new Routine(function, new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
  }

  static Routine decode(Linkage linkage, InstructionTable table, Function written) {
    Function function =
        RegisterPassing.inDefinition(written, Objects.requireNonNull(written.body()));
    Decoder decoder = new Decoder(linkage, table, function);
    Scope scope = new Scope(table, decoder.routine.registers());
    for (List<Variable> list : List.of(function.results(), function.parameters())) {
      for (Variable parameter : list) {
        if (parameter.space() != Space.PARAM) {
          throw new PtxException(parameter.line(), "a parameter must be in .param or .reg");
        }
        scope.declare(parameter);
      }
    }
    decoder.block(Objects.requireNonNull(function.body()), scope);
    return decoder.routine;
  }

  private void block(Statement.Block block, Scope outer) {
    Scope scope = new Scope(outer);
    int nextLabel = labels;
    for (Statement statement : block.statements()) {
      if (statement instanceof Statement.Label label) {
        scope.declare(label, labels++);
      } else if (statement instanceof Statement.BranchTargets list) {
        scope.declare(list);
      }
    }
    for (Statement statement : block.statements()) {
      if (statement instanceof Statement.Instruction instruction) {
        instruction(withoutCacheHint(instruction), scope);
      } else if (statement instanceof Statement.Label label) {
        routine.steps().add(new Step.Target(new Value.Label(nextLabel++), label.name()));
      } else if (statement instanceof Variable variable) {
        declare(variable, scope);
      } else if (statement instanceof Statement.Block inner) {
        block(inner, scope);
      }
    }
  }

  private void declare(Variable variable, Scope scope) {
    switch (variable.space()) {
      case REG -> {}
      case LOCAL, SHARED, PARAM -> routine.variables().add(variable);
      default ->
          throw new PtxException(
              variable.line(),
              "." + variable.space() + " variables inside a function are not supported");
    }
    scope.declare(variable);
  }

  /** A cache hint changes no result. Its policy is the last operand. */
  private static Statement.Instruction withoutCacheHint(Statement.Instruction written) {
    List<String> modifiers = new ArrayList<>(written.modifiers());
    if (written.operands().isEmpty() || !modifiers.remove("L2::cache_hint")) {
      return written;
    }
    return new Statement.Instruction(
        written.guard(),
        written.opcode(),
        modifiers,
        written.operands().subList(0, written.operands().size() - 1),
        written.line(),
        written.position());
  }

  private void instruction(Statement.Instruction instruction, Scope scope) {
    Statement.Block rewritten =
        instruction.opcode().equals("call")
            ? RegisterPassing.inCall(instruction, scope, unit.functions())
            : null;
    if (rewritten != null) {
      block(rewritten, scope);
    } else {
      List<Operand> operands = scope.withComponents(instruction.operands());
      routine.steps().add(step(instruction.withOperands(operands), scope));
    }
  }

  private Step step(Statement.Instruction instruction, Scope scope) {
    Location location = locate(instruction);
    Form form = table.match(instruction);
    if (form == null) {
      throw new Refusal(
          location, "the instruction " + instruction.mnemonic() + " is not supported");
    }
    OperandDecoder operands = new OperandDecoder(linkage, unit, table, scope, location);
    Value guard = instruction.guard() == null ? null : operands.source(instruction.guard());
    if (form.effect() == Effect.CALL) {
      return operands.call(instruction.operands(), guard);
    }
    return new Step.Operation(
        instruction,
        location,
        guard,
        form,
        form.effect(),
        operands.bind(form.parameters(), instruction.operands()));
  }

  /**
   * nvcc gives line 0 to code that it merged from several lines; the one before is the best guess.
   */
  private Location locate(Statement.Instruction instruction) {
    Statement.Position position = instruction.position();
    if (lastKnown == null
        || position == null
        || position.line() > 0
        || position.inlinedAt() != null) {
      Location location = Location.of(instruction, unit);
      // With -G, nvcc does not say where it inlined a library's code.
      boolean inlined = lastKnown != null && !lastKnown.inLibrary() && location.inLibrary();
      lastKnown = inlined && lastKnown != null ? lastKnown : location;
    }
    return lastKnown;
  }
}
