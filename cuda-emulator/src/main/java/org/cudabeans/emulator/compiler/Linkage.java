package org.cudabeans.emulator.compiler;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.cudabeans.emulator.ptx.Function;
import org.cudabeans.emulator.ptx.Initializer;
import org.cudabeans.emulator.ptx.Operand;
import org.cudabeans.emulator.ptx.PtxModule;
import org.cudabeans.emulator.ptx.Space;
import org.cudabeans.emulator.ptx.Statement;
import org.cudabeans.emulator.ptx.Variable;
import org.jspecify.annotations.Nullable;

/**
 * What all kernels of a device link agree on: its functions and variables by the names that {@link
 * Linker} gave them, the numbers of the variables, and the function pointers.
 */
public final class Linkage {
  private static final long FIRST_FUNCTION_ADDRESS = 0x10000;
  private static final long FUNCTION_ALIGNMENT = 16;

  private final Map<String, Function> functions;
  private final Map<String, PtxModule> units;
  private final Map<String, Variable> deviceVariables = new LinkedHashMap<>();
  private final IdentityHashMap<Variable, Integer> variableNumbers = new IdentityHashMap<>();
  private final Map<String, Long> functionAddresses = new HashMap<>();

  Linkage(
      Map<String, Function> functions,
      Map<String, Variable> variables,
      Map<String, PtxModule> units) {
    this.functions = functions;
    this.units = units;
    for (Map.Entry<String, Variable> entry : variables.entrySet()) {
      Variable variable = entry.getValue();
      if (!variable.external()
          && (variable.space() == Space.GLOBAL || variable.space() == Space.CONST)) {
        variableNumbers.put(variable, deviceVariables.size());
        deviceVariables.put(entry.getKey(), variable);
      }
    }
    for (String name : functions.keySet()) {
      functionAddresses.put(
          name, FIRST_FUNCTION_ADDRESS + FUNCTION_ALIGNMENT * functionAddresses.size());
    }
  }

  @Nullable Function function(String name) {
    return functions.get(name);
  }

  /** The unit in which to look up the names that a function or a variable's initial value uses. */
  public PtxModule unitOf(String name) {
    return Objects.requireNonNull(units.get(name));
  }

  /** The variables that the runtime allocates in device memory, in the order of their numbers. */
  Map<String, Variable> deviceVariables() {
    return deviceVariables;
  }

  public @Nullable Integer numberOf(@Nullable Variable variable) {
    return variableNumbers.get(variable);
  }

  /** A pointer to a function is a mere token, since each kernel has its own copy of the code. */
  @Nullable Long addressOf(@Nullable Function function) {
    return function == null ? null : functionAddresses.get(function.name());
  }

  List<Function> kernels() {
    List<Function> kernels = new ArrayList<>();
    for (Function function : functions.values()) {
      if (function.kernel() && function.body() != null) {
        kernels.add(function);
      }
    }
    return kernels;
  }

  /** The device functions that a pointer can lead to, whichever kernel made the pointer. */
  List<Function> pointerTargets() {
    Map<String, Function> targets = new LinkedHashMap<>();
    for (Map.Entry<String, Variable> variable : deviceVariables.entrySet()) {
      Initializer initializer = variable.getValue().initializer();
      if (initializer != null) {
        for (Initializer.Relocation relocation : initializer.relocations()) {
          addTarget(unitOf(variable.getKey()).functions().get(relocation.symbol()), targets);
        }
      }
    }
    for (Function function : functions.values()) {
      List<String> named = new ArrayList<>();
      collectNames(function.body(), named);
      for (String name : named) {
        addTarget(unitOf(function.name()).functions().get(name), targets);
      }
    }
    return new ArrayList<>(targets.values());
  }

  private static void addTarget(@Nullable Function function, Map<String, Function> targets) {
    if (function != null && function.body() != null && !function.kernel()) {
      targets.put(function.name(), function);
    }
  }

  private static void collectNames(@Nullable Statement statement, List<String> named) {
    if (statement instanceof Statement.Block block) {
      for (Statement inner : block.statements()) {
        collectNames(inner, named);
      }
    } else if (statement instanceof Statement.Instruction instruction
        && instruction.opcode().equals("mov")) {
      for (Operand operand : instruction.operands()) {
        if (operand instanceof Operand.Name name) {
          named.add(name.text());
        }
      }
    }
  }
}
