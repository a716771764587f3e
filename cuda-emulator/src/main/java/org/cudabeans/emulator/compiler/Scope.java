package org.cudabeans.emulator.compiler;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cudabeans.emulator.ptx.PtxException;
import org.cudabeans.emulator.ptx.Space;
import org.cudabeans.emulator.ptx.Statement;
import org.cudabeans.emulator.ptx.Variable;
import org.jspecify.annotations.Nullable;

/** The names that one pair of braces declares. */
final class Scope {
  private static final int MAX_RANGE_DIGITS = 9;

  private final @Nullable Scope outer;
  private final List<Value.Register> usedRegisters;
  private final Map<String, Value> values = new HashMap<>();
  private final Map<String, Variable> registers = new HashMap<>();
  private final Map<String, Variable> registerRanges = new HashMap<>();
  private final Map<String, List<String>> labelLists = new HashMap<>();

  /** Makes a function's outermost scope. Each register joins the list when it is first used. */
  Scope(List<Value.Register> usedRegisters) {
    this.outer = null;
    this.usedRegisters = usedRegisters;
  }

  Scope(Scope outer) {
    this.outer = outer;
    this.usedRegisters = outer.usedRegisters;
  }

  void declare(Variable variable) {
    if (variable.space() != Space.REG) {
      values.put(variable.name(), new Value.Symbol(variable));
    } else {
      (variable.range() > 0 ? registerRanges : registers).put(variable.name(), variable);
    }
  }

  void declare(Statement.Label label, int number) {
    if (values.put(label.name(), new Value.Label(number)) != null) {
      throw new PtxException(label.line(), "the label " + label.name() + " is defined twice");
    }
  }

  void declare(Statement.BranchTargets list) {
    labelLists.put(list.name(), list.labels());
  }

  @Nullable List<String> labelList(String name) {
    List<String> list = labelLists.get(name);
    return list == null && outer != null ? outer.labelList(name) : list;
  }

  @Nullable Value find(String name) {
    Value value = values.get(name);
    if (value != null) {
      return value;
    }
    Variable declaration = registerDeclaration(name);
    if (declaration == null) {
      return outer == null ? null : outer.find(name);
    }
    if (declaration.bytes() != declaration.type().bytes() || declaration.bytes() > Long.BYTES) {
      throw new PtxException(declaration.line(), "vector and 128-bit registers are not supported");
    }
    Value.Register register = new Value.Register(usedRegisters.size(), name, declaration.type());
    usedRegisters.add(register);
    values.put(name, register);
    return register;
  }

  private @Nullable Variable registerDeclaration(String name) {
    int earliest = Math.max(1, name.length() - MAX_RANGE_DIGITS);
    for (int cut = name.length() - 1;
        cut >= earliest && Character.isDigit(name.charAt(cut));
        cut--) {
      Variable range = registerRanges.get(name.substring(0, cut));
      if (range != null && Integer.parseInt(name.substring(cut)) < range.range()) {
        return range;
      }
    }
    return registers.get(name);
  }
}
