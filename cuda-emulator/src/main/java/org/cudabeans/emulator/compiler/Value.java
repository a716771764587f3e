package org.cudabeans.emulator.compiler;

import org.cudabeans.emulator.isa.InstructionTable;
import org.cudabeans.emulator.ptx.Operand;
import org.cudabeans.emulator.ptx.Type;
import org.cudabeans.emulator.ptx.Variable;

/** An operand whose names have been looked up. */
public sealed interface Value {
  /** The value without what is added to it or negates it. */
  default Value core() {
    if (this instanceof Offset offset) {
      return offset.base().core();
    }
    return this instanceof Not not ? not.predicate().core() : this;
  }

  /** A register; its number is unique in its function. */
  record Register(int number, String name, Type type) implements Value {}

  record Constant(Operand.Literal literal) implements Value {}

  record Special(InstructionTable.Special register) implements Value {}

  record Not(Value predicate) implements Value {}

  /** The address of a variable or parameter, in its own state space. */
  record Symbol(Variable variable) implements Value {}

  record Offset(Value base, long bytes) implements Value {}

  /** A label; its number is unique in its function. */
  record Label(int number) implements Value {}

  /** A result that is thrown away. */
  record Discard() implements Value {}
}
