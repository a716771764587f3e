package org.cudabeans.emulator.compiler;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.cudabeans.emulator.isa.Effect;
import org.cudabeans.emulator.isa.InstructionTable;
import org.cudabeans.emulator.ptx.Function;
import org.cudabeans.emulator.ptx.PtxException;
import org.jspecify.annotations.Nullable;

/** The pass that decodes a kernel and what it can call, and leaves the rest of the link alone. */
final class Reachability {
  private final Linkage linkage;
  private final Map<String, Routine> routines = new LinkedHashMap<>();
  private final Deque<Function> pending = new ArrayDeque<>();
  private final Map<String, List<String>> callees = new HashMap<>();
  private final Map<String, Integer> callCounts = new HashMap<>();

  /** For each function, a line of the user's that leads to it. */
  private final Map<String, Location> userCalls = new HashMap<>();

  private @Nullable List<Function> pointerTargets;
  private boolean allocates;

  private Reachability(Linkage linkage) {
    this.linkage = linkage;
  }

  static Program decode(Linkage linkage, InstructionTable table, String kernelName) {
    Function kernel = linkage.function(kernelName);
    if (kernel == null || !kernel.kernel() || kernel.body() == null) {
      throw new PtxException("the program's PTX does not define it");
    }
    return new Reachability(linkage).from(kernel, table);
  }

  private Program from(Function kernel, InstructionTable table) {
    pending.add(kernel);
    while (!pending.isEmpty()) {
      Function function = pending.remove();
      try {
        if (!routines.containsKey(function.name())) {
          add(Decoder.decode(linkage, table, function));
        }
      } catch (Refusal e) {
        throw new Refusal(shown(e.location(), function), String.valueOf(e.getMessage()));
      }
    }
    return pointerTargets == null
        ? new Program(linkage, routines, List.of(), allocates || hasCycle(kernel.name()))
        : new Program(linkage, routines, pointerTargets, true);
  }

  private Location shown(Location location, Function in) {
    return location.inLibrary() ? userCalls.getOrDefault(in.name(), location) : location;
  }

  private void add(Routine routine) {
    List<String> called = new ArrayList<>();
    routines.put(routine.source().name(), routine);
    callees.put(routine.source().name(), called);
    for (Step step : routine.steps()) {
      allocates |= step instanceof Step.Operation operation && operation.effect() == Effect.STACK;
      if (!(step instanceof Step.Call call)) {
        continue;
      }
      if (call.pointer() == null) {
        follow(call, called);
        userCalls.putIfAbsent(call.callee(), shown(call.location(), routine.source()));
      } else if (pointerTargets == null) {
        pointerTargets = linkage.pointerTargets();
        pending.addAll(pointerTargets);
      }
    }
  }

  private void follow(Step.Call call, List<String> called) {
    Function callee = linkage.function(call.callee());
    Builtin builtin = Builtin.named(call.callee());
    int expected;
    if (callee != null && callee.body() != null && !callee.kernel()) {
      pending.add(callee);
      called.add(callee.name());
      callCounts.put(callee.name(), callCounts.getOrDefault(callee.name(), 0) + 1);
      expected = callee.parameters().size();
    } else if (builtin != null) {
      expected = builtin.arguments;
    } else if (callee != null && RuntimeFunction.nameOf(callee.name()) != null) {
      expected = callee.parameters().size();
    } else {
      throw new Refusal(
          call.location(),
          "the device function "
              + call.callee()
              + " is not defined in the program, nor known to the emulator");
    }
    if (call.arguments().size() != expected) {
      throw new Refusal(
          call.location(), call.callee() + " is called with the wrong number of arguments");
    }
  }

  /** Peels off functions that nothing left calls; any that remain are in or behind a cycle. */
  private boolean hasCycle(String kernel) {
    Deque<String> uncalled = new ArrayDeque<>(List.of(kernel));
    while (!uncalled.isEmpty()) {
      for (String callee : callees.getOrDefault(uncalled.remove(), List.of())) {
        int left = callCounts.getOrDefault(callee, 0) - 1;
        callCounts.put(callee, left);
        if (left == 0) {
          callCounts.remove(callee);
          uncalled.add(callee);
        }
      }
    }
    return !callCounts.isEmpty();
  }
}
