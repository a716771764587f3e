package org.cudabeans.emulator.compiler;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.cudabeans.emulator.ptx.Function;
import org.cudabeans.emulator.ptx.Initializer;
import org.cudabeans.emulator.ptx.Operand;
import org.cudabeans.emulator.ptx.PtxModule;
import org.cudabeans.emulator.ptx.Space;
import org.cudabeans.emulator.ptx.Statement;
import org.cudabeans.emulator.ptx.Variable;
import org.jspecify.annotations.Nullable;

/**
 * What all kernels of a module agree on: the numbers of its variables, and its function pointers.
 */
final class Linkage {
  private static final long FIRST_FUNCTION_ADDRESS = 0x10000;
  private static final long FUNCTION_ALIGNMENT = 16;

  private final PtxModule module;
  private final List<Variable> deviceVariables = new ArrayList<>();
  private final IdentityHashMap<Variable, Integer> variableNumbers = new IdentityHashMap<>();
  private final Map<String, Long> functionAddresses = new HashMap<>();

  Linkage(PtxModule module) {
    this.module = module;
    for (Variable variable : module.variables().values()) {
      if (!variable.external()
          && (variable.space() == Space.GLOBAL || variable.space() == Space.CONST)) {
        variableNumbers.put(variable, deviceVariables.size());
        deviceVariables.add(variable);
      }
    }
    for (String name : module.functions().keySet()) {
      functionAddresses.put(
          name, FIRST_FUNCTION_ADDRESS + FUNCTION_ALIGNMENT * functionAddresses.size());
    }
  }

  PtxModule module() {
    return module;
  }

  /** The variables that the runtime allocates in device memory, in the order of their numbers. */
  List<Variable> deviceVariables() {
    return deviceVariables;
  }

  @Nullable Integer numberOf(@Nullable Variable variable) {
    return variableNumbers.get(variable);
  }

  /** A pointer to a function is a mere token, since each kernel has its own copy of the code. */
  @Nullable Long addressOf(String function) {
    return functionAddresses.get(function);
  }

  /** The device functions that a pointer can lead to, whichever kernel made the pointer. */
  List<Function> pointerTargets() {
    Set<String> named = new HashSet<>();
    for (Variable variable : deviceVariables) {
      if (variable.initializer() != null) {
        for (Initializer.Relocation relocation : variable.initializer().relocations()) {
          named.add(relocation.symbol());
        }
      }
    }
    for (Function function : module.functions().values()) {
      collectNames(function.body(), named);
    }
    List<Function> targets = new ArrayList<>();
    for (Function function : module.functions().values()) {
      if (function.body() != null && !function.kernel() && named.remove(function.name())) {
        targets.add(function);
      }
    }
    return targets;
  }

  private static void collectNames(@Nullable Statement statement, Set<String> named) {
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
