package org.cudabeans.emulator.compiler.warp;

import java.util.List;
import org.cudabeans.emulator.ptx.Type;

/** The part of C in which the simpler meanings of the instruction table are written. */
sealed interface Expression {
  record Name(String text) implements Expression {}

  record Literal(Type type, long bits) implements Expression {}

  record Cast(Type type, Expression value) implements Expression {}

  /** Also a function call. The operator of a choice is "?". */
  record Apply(String operator, List<Expression> operands) implements Expression {}

  record Assignment(String name, Expression value) {}
}
