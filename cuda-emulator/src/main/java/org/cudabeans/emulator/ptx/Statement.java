package org.cudabeans.emulator.ptx;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a function's body is made of. */
public sealed interface Statement
    permits Statement.Block,
        Statement.Label,
        Statement.BranchTargets,
        Statement.Instruction,
        Variable {
  /** Braces: a scope for registers, variables and labels. */
  record Block(List<Statement> statements) implements Statement {}

  record Label(String name, int line) implements Statement {}

  /** The named list of labels that {@code brx.idx} chooses from. */
  record BranchTargets(String name, List<String> labels) implements Statement {}

  /** An instruction; {@code modifiers} holds all that follows the opcode, without the dots. */
  record Instruction(
      @Nullable Operand guard,
      String opcode,
      List<String> modifiers,
      List<Operand> operands,
      int line,
      @Nullable Position position)
      implements Statement {
    public Instruction withOperands(List<Operand> others) {
      return new Instruction(guard, opcode, modifiers, others, line, position);
    }

    public String mnemonic() {
      return modifiers.isEmpty() ? opcode : opcode + "." + String.join(".", modifiers);
    }
  }

  /** A place in the CUDA source, from a {@code .loc} directive. */
  record Position(int file, int line, @Nullable Position inlinedAt) {}
}
