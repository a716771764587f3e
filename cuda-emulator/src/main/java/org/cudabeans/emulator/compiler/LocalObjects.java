package org.cudabeans.emulator.compiler;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import org.cudabeans.emulator.ptx.Space;
import org.cudabeans.emulator.ptx.Type;
import org.cudabeans.emulator.ptx.Variable;
import org.jspecify.annotations.Nullable;

/**
 * Finds which of a routine's local arrays an address was made from. nvcc joins them in one depot,
 * and takes the address of each by adding a constant to the depot's.
 */
final class LocalObjects {
  /** In the routine's frame. */
  record Extent(long start, long bytes) {}

  // Any other origin is the offset of an object in the depot.
  private static final long NOT_YET_KNOWN = -1;
  private static final long DEPOT = -2;
  private static final long ELSEWHERE = -3;

  private final long[] origins;
  private final TreeSet<Long> bounds = new TreeSet<>();
  private long depotStart;

  LocalObjects(Routine routine, Layout layout) {
    origins = new long[routine.registers().size()];
    Arrays.fill(origins, NOT_YET_KNOWN);
    for (Variable variable : routine.variables()) {
      if (isDepot(variable)) {
        depotStart = layout.offsetOf(variable);
        bounds.add(variable.bytes());
      }
    }
    for (boolean changed = !bounds.isEmpty(); changed; ) {
      changed = false;
      for (Step step : routine.steps()) {
        for (Value.Register output : step.outputs()) {
          changed |= merge(output, originOfResult((Step.Operation) step));
        }
      }
    }
  }

  /** Null if that is not certain. */
  @Nullable Extent behind(@Nullable Value address) {
    long start = address == null ? ELSEWHERE : originOf(address.core());
    if (start < 0 || start >= bounds.last()) {
      return null;
    }
    return new Extent(depotStart + start, Objects.requireNonNull(bounds.higher(start)) - start);
  }

  private boolean merge(Value.Register register, long origin) {
    long before = origins[register.number()];
    if (origin != NOT_YET_KNOWN && origin != before) {
      origins[register.number()] = before == NOT_YET_KNOWN ? origin : ELSEWHERE;
    }
    return origins[register.number()] != before;
  }

  private long originOfResult(Step.Operation operation) {
    List<Value> inputs = operation.inputs();
    String opcode = operation.source().opcode();
    if (inputs.size() == 1 && (opcode.equals("mov") || opcode.equals("cvta"))) {
      return originOf(inputs.get(0));
    }
    if (inputs.size() != 2 || !opcode.equals("add")) {
      return ELSEWHERE;
    }
    long one = originOf(inputs.get(0));
    long other = originOf(inputs.get(1));
    if (one == DEPOT && inputs.get(1) instanceof Value.Constant offset) {
      long start = offset.literal().bitsAs(Type.U64);
      if (start >= 0 && start < bounds.last()) {
        bounds.add(start);
        return start;
      }
    }
    if (one == NOT_YET_KNOWN || other == NOT_YET_KNOWN) {
      return NOT_YET_KNOWN;
    }
    return (one >= 0) == (other >= 0) ? ELSEWHERE : Math.max(one, other);
  }

  private long originOf(Value value) {
    if (value instanceof Value.Register register) {
      return origins[register.number()];
    }
    return value instanceof Value.Symbol symbol && isDepot(symbol.variable()) ? DEPOT : ELSEWHERE;
  }

  private static boolean isDepot(Variable variable) {
    return variable.space() == Space.LOCAL && variable.name().startsWith("__local_depot");
  }
}
