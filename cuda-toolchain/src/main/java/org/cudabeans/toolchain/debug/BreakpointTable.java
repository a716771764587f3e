package org.cudabeans.toolchain.debug;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.site.Mirror;

/** Keeps gdb's breakpoints equal to the user's, and knows which of them found no code. */
final class BreakpointTable {
  private final Map<LineBreakpoint, String> numbers = new LinkedHashMap<>();
  private final Map<String, MiValue> states = new ConcurrentHashMap<>();
  private final Map<LineBreakpoint, String> refusals = new HashMap<>();
  private final Set<LineBreakpoint> explained = new HashSet<>();

  private final Mirror mirror;

  BreakpointTable(Mirror mirror) {
    this.mirror = mirror;
  }

  /** For any thread. */
  void hear(MiRecord news) {
    if (news.name().equals("breakpoint-modified")) {
      states.put(news.value().get("bkpt").text("number"), news.value().get("bkpt"));
    }
  }

  boolean holds(Collection<LineBreakpoint> wanted) {
    return numbers.keySet().equals(Set.copyOf(wanted));
  }

  void change(Collection<LineBreakpoint> wanted, MiConnection gdb) throws CudaException {
    for (LineBreakpoint old : List.copyOf(numbers.keySet())) {
      if (!wanted.contains(old)) {
        String number = numbers.remove(old);
        explained.remove(old);
        if (refusals.remove(old) == null) {
          gdb.send("-break-delete " + number);
        }
      }
    }
    for (LineBreakpoint fresh : wanted) {
      if (!numbers.containsKey(fresh)) {
        try {
          numbers.put(fresh, insert(fresh, gdb));
        } catch (MiConnection.Refused refusal) {
          numbers.put(fresh, "");
          refusals.put(fresh, String.valueOf(refusal.getMessage()));
        }
      }
    }
  }

  /** Returns its number. A kernel's code, and so its variables, may not be loaded yet. */
  String insert(LineBreakpoint point, MiConnection gdb) throws CudaException {
    String place =
        " --source "
            + MiRecord.quote(mirror.there(point.file()).toString())
            + " --line "
            + point.line();
    String condition = MiRecord.quote(point.condition());
    String options = point.condition().isBlank() ? "" : " --force-condition -c " + condition;
    MiValue state = gdb.send("-break-insert -f" + options + place).value().get("bkpt");
    if (!state.has("number")) {
      // Older cuda-gdbs ask a question about such a condition, and answer it with no themselves.
      state = gdb.send("-break-insert -f" + place).value().get("bkpt");
      gdb.send("-break-condition --force " + state.text("number") + " " + condition);
    }
    states.putIfAbsent(state.text("number"), state);
    return state.text("number");
  }

  /** Why breakpoints cannot stop the program. Each is named once. */
  Map<LineBreakpoint, String> freshProblems() {
    Map<LineBreakpoint, String> problems = new LinkedHashMap<>();
    numbers.forEach(
        (point, number) ->
            Optional.ofNullable(refusals.get(point))
                .or(() -> problemOf(states.getOrDefault(number, MiValue.NOTHING)))
                .filter(problem -> explained.add(point))
                .ifPresent(problem -> problems.put(point, problem)));
    return problems;
  }

  private static Optional<String> problemOf(MiValue state) {
    if (state.number("times") > 0) {
      return Optional.empty();
    }
    if (state.has("pending")) {
      return Optional.of(
          "the program has no code at that line or after it. Is the file part of it, and built with debug information?");
    }
    List<MiValue> locations =
        state.has("locations") ? state.get("locations").items() : List.of(state);
    return locations.stream().allMatch(location -> location.text("enabled").startsWith("N"))
        ? Optional.of(
            "its condition has a mistake, or names something that does not exist at that line.")
        : Optional.empty();
  }
}
