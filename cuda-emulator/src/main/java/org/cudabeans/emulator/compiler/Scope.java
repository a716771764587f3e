package org.cudabeans.emulator.compiler;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cudabeans.emulator.isa.InstructionTable;
import org.cudabeans.emulator.ptx.Operand;
import org.cudabeans.emulator.ptx.PtxException;
import org.cudabeans.emulator.ptx.Space;
import org.cudabeans.emulator.ptx.Statement;
import org.cudabeans.emulator.ptx.Variable;
import org.jspecify.annotations.Nullable;

/** The names that one pair of braces declares. */
final class Scope {
  private static final int MAX_RANGE_DIGITS = 9;

  /** The names of a vector's four components, and then their other names. */
  private static final String COMPONENTS = "xyzwrgba";

  private static final int MAX_COMPONENTS = 4;

  private final @Nullable Scope outer;
  private final InstructionTable table;
  private final List<Value.Register> usedRegisters;
  private final Map<String, Value> values = new HashMap<>();
  private final Map<String, Variable> registers = new HashMap<>();
  private final Map<String, Variable> registerRanges = new HashMap<>();
  private final Map<String, List<String>> labelLists = new HashMap<>();

  /** Makes a function's outermost scope. Each register joins the list when it is first used. */
  Scope(InstructionTable table, List<Value.Register> usedRegisters) {
    this.outer = null;
    this.table = table;
    this.usedRegisters = usedRegisters;
  }

  Scope(Scope outer) {
    this.outer = outer;
    this.table = outer.table;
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
    int dot = name.indexOf('.');
    String whole = dot < 0 ? name : name.substring(0, dot);
    Variable declaration = registerDeclaration(whole);
    if (declaration == null) {
      return outer == null ? null : outer.find(name);
    }
    if (dot < 0) {
      return declaration.elements() == 1 ? register(name, declaration) : null;
    }
    int index = COMPONENTS.indexOf(name.substring(dot + 1));
    boolean exists = index >= 0 && index % MAX_COMPONENTS < declaration.elements();
    return exists ? register(component(whole, index % MAX_COMPONENTS), declaration) : null;
  }

  /** Writes out each vector register as its components between braces, which are registers. */
  List<Operand> withComponents(List<Operand> operands) {
    List<Operand> written = new ArrayList<>(operands.size());
    for (Operand operand : operands) {
      written.add(withComponents(operand));
    }
    return written;
  }

  private Operand withComponents(Operand operand) {
    if (operand instanceof Operand.Address address) {
      return new Operand.Address(withComponents(address.parts()));
    }
    if (operand instanceof Operand.Pair pair) {
      return new Operand.Pair(withComponents(pair.first()), pair.second());
    }
    if (!(operand instanceof Operand.Name name)) {
      return operand;
    }
    long count = componentCount(name.text());
    if (count != 2 && count != MAX_COMPONENTS) {
      return operand;
    }
    List<Operand> components = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      components.add(new Operand.Name(component(name.text(), i), name.offset()));
    }
    return new Operand.Vector(components);
  }

  private long componentCount(String name) {
    if (values.containsKey(name)) {
      return 1;
    }
    Variable declaration = registerDeclaration(name);
    if (declaration != null) {
      return declaration.elements();
    }
    if (outer != null) {
      return outer.componentCount(name);
    }
    return table.special(component(name, 0)) == null ? 1 : MAX_COMPONENTS;
  }

  private static String component(String vector, int index) {
    return vector + "." + COMPONENTS.charAt(index);
  }

  private Value register(String name, Variable declaration) {
    Value known = values.get(name);
    if (known != null) {
      return known;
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
