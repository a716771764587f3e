package org.cudabeans.emulator.compiler;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.cudabeans.emulator.ptx.PtxModule;
import org.jspecify.annotations.Nullable;

/** Tells the run-time checks what each of a routine's instructions does; see {@code cb_site}. */
final class CheckSites {
  /** They pass bits along without depending on them. */
  private static final Set<String> MOVES =
      Set.of("mov", "selp", "prmt", "shfl", "cvt", "and", "or", "shl", "shr", "bfi", "bfe");

  /** Code that predates the memory model passes flags with the last three. */
  private static final Set<String> SYNCHRONIZING =
      Set.of("volatile", "relaxed", "acquire", "release", "cg", "cv", "wt");

  private final BitSet read = new BitSet();
  private final BitSet computedWith = new BitSet();
  private final Map<String, Integer> copiesOnLine = new HashMap<>();
  private final LocalObjects objects;

  private final PtxModule unit;

  CheckSites(Routine routine, Layout layout, PtxModule unit) {
    this.unit = unit;
    objects = new LocalObjects(routine, layout);
    List<Step> backwards = new ArrayList<>(routine.steps());
    Collections.reverse(backwards);
    for (int known = -1; computedWith.cardinality() > known; ) {
      known = computedWith.cardinality();
      for (Step step : backwards) {
        noteUses(step);
      }
    }
    for (Step step : routine.steps()) {
      if (step instanceof Step.Operation operation && onlyCopies(operation)) {
        String line = step.location().toString();
        copiesOnLine.put(line, copiesOnLine.getOrDefault(line, 0) + 1);
      }
    }
  }

  /** The C that comes before the instruction's own. */
  String before(Step.Operation operation) {
    List<String> modifiers = operation.source().modifiers();
    String ordered = Collections.disjoint(modifiers, SYNCHRONIZING) ? "" : " | CB_SYNCHRONIZES";
    return switch (operation.source().opcode()) {
      case "ld", "ldu" -> site(operation, "CB_READS" + ordered + copying(operation));
      case "st" -> site(operation, "CB_WRITES" + ordered);
      case "atom", "red" ->
          site(
              operation,
              "CB_WRITES | CB_SYNCHRONIZES" + (modifiers.contains("exch") ? "" : " | CB_READS"));
      case "mbarrier" ->
          site(
              operation,
              "CB_SYNCHRONIZES" + (modifiers.contains("test_wait") ? "" : " | CB_WRITES"));
      case "cp" ->
          site(
              operation,
              modifiers.contains("mbarrier")
                  ? "CB_WRITES | CB_SYNCHRONIZES"
                  : "CB_COPIES | CB_INTO_SHARED");
      case "wmma", "ldmatrix" ->
          site(operation, modifiers.contains("store") ? "CB_WRITES" : "CB_READS");
      case "prefetch", "prefetchu" -> site(operation, "0");
      case "membar", "fence" -> "NOTE(CB_FENCE); ";
      case "bar", "barrier" ->
          isSyncthreads(operation) ? site(operation, "0") + "NOTE(CB_SYNCTHREADS); " : "";
      default -> "";
    };
  }

  /** Other barriers may be met from different places. */
  private static boolean isSyncthreads(Step.Operation operation) {
    String meaning = operation.form().template();
    return (operation.source().opcode().equals("bar")
            || operation.source().modifiers().contains("aligned"))
        && (meaning.contains("BARRIER(a, 0") || meaning.contains("COUNT_VOTES(a, 0"));
  }

  private String site(Step.Operation operation, String traits) {
    int used = 0;
    Value address = null;
    for (Step.Binding binding : operation.operands()) {
      if (binding.parameter().name().equals("m")) {
        address = binding.values().get(0);
      }
      for (int i = 0; binding.parameter().written() && i < binding.values().size(); i++) {
        used |= isIn(read, binding.values().get(i)) ? 1 << i % operation.form().elements() : 0;
      }
    }
    LocalObjects.Extent object = objects.behind(address);
    return "SITE("
        + traits
        + (Location.isInCub(operation.source(), unit) ? " | CB_IN_CUB" : "")
        + (operation.location().inLibrary() ? " | CB_IN_LIBRARY, " : ", ")
        + operation.form().elements()
        + ", "
        + used
        + ", "
        + (object == null ? "0, 0" : "locals + " + object.start() + ", " + object.bytes())
        + "); ";
  }

  private String copying(Step.Operation load) {
    if (!onlyCopies(load)) {
      return "";
    }
    return copiesOnLine.getOrDefault(load.location().toString(), 0) > 1
        ? " | CB_COPIES | CB_IN_PIECES"
        : " | CB_COPIES";
  }

  private boolean onlyCopies(Step.Operation operation) {
    return operation.source().opcode().equals("ld")
        && !operation.form().space().equals("param")
        && !feedsComputation(operation);
  }

  private void noteUses(Step step) {
    mark(step.guard(), true);
    if (!(step instanceof Step.Operation operation)) {
      return;
    }
    String opcode = operation.source().opcode();
    for (Step.Binding binding : operation.operands()) {
      boolean passedOn =
          opcode.equals("st")
              ? binding.parameter().name().equals("a")
              : MOVES.contains(opcode) && !feedsComputation(step);
      for (Value value : binding.parameter().written() ? List.<Value>of() : binding.values()) {
        mark(value, !passedOn);
      }
    }
  }

  private boolean feedsComputation(Step step) {
    for (Value.Register output : step.outputs()) {
      if (isIn(computedWith, output)) {
        return true;
      }
    }
    return false;
  }

  private void mark(@Nullable Value value, boolean computes) {
    if (value != null && value.core() instanceof Value.Register register) {
      read.set(register.number());
      computedWith.set(register.number(), computes || computedWith.get(register.number()));
    }
  }

  private static boolean isIn(BitSet registers, Value value) {
    return value instanceof Value.Register register && registers.get(register.number());
  }
}
