package org.cudabeans.emulator.compiler;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.cudabeans.emulator.ptx.PtxException;
import org.cudabeans.emulator.ptx.PtxModule;
import org.cudabeans.emulator.ptx.Space;
import org.cudabeans.emulator.ptx.Variable;

/** The pass that gives each shared, local and parameter variable of a program its place. */
public final class Layout {
  /** A GPU keeps the first kilobyte of shared memory for itself; see {@code CB_SHARED_START}. */
  private static final int SHARED_START = 1024;

  private static final int DYNAMIC_SHARED_ALIGNMENT = 16;
  private static final long MAX_LOCAL_BYTES = 512 << 10;
  private static final long MAX_PARAMETER_BYTES = 32764;

  /** A generous guess at what the C compiler spends on a frame, and on each register in it. */
  private static final int FRAME_OVERHEAD = 1024;

  private static final int BYTES_PER_REGISTER = 16;

  /** As {@code CB_SHARED_GAP} and {@code CB_FRAME_GAP}. */
  private static final int SHARED_GAP = 1 << 18;

  private static final int FRAME_GAP = 64;

  /** Variables that are placed one after another. */
  public static final class Area {
    private long end;
    private int alignment = 1;

    public long bytes() {
      return end;
    }

    public int alignment() {
      return alignment;
    }
  }

  private final IdentityHashMap<Variable, Long> offsets = new IdentityHashMap<>();
  private final IdentityHashMap<Routine, Area> frames = new IdentityHashMap<>();
  private final Area parameters = new Area();
  private final Area shared = new Area();
  private final List<Variable> sharedVariables = new ArrayList<>();
  private final boolean checked;
  private long dynamicShared;
  private long localBytes;
  private long stackBytes;

  /** For the checks, gaps lie between variables, so that an overrun cannot reach the next. */
  Layout(Program program, boolean checked) {
    this.checked = checked;
    for (Variable parameter : program.kernel().source().parameters()) {
      place(parameter, parameters);
      requireAtMost(MAX_PARAMETER_BYTES, parameters.end, "parameters", parameter);
    }
    for (Routine routine : program.routines().values()) {
      placeFrame(routine);
    }
    placeShared(program);
  }

  public long offsetOf(Variable variable) {
    return offsets.getOrDefault(variable, dynamicSharedOffset());
  }

  public boolean hasPlaced(Variable variable) {
    return offsets.containsKey(variable);
  }

  boolean isChecked() {
    return checked;
  }

  /** Those of a fixed size, in the order of their addresses. */
  List<Variable> sharedVariables() {
    return sharedVariables;
  }

  public Area frameOf(Routine routine) {
    return Objects.requireNonNull(frames.get(routine));
  }

  long parameterBytes() {
    return parameters.end;
  }

  long staticSharedBytes() {
    return shared.end - SHARED_START;
  }

  long dynamicSharedOffset() {
    return dynamicShared + sharedGaps();
  }

  /** Where dynamic shared memory starts on a GPU. */
  long dynamicSharedOffsetWithoutGaps() {
    return dynamicShared;
  }

  private long sharedGaps() {
    return checked ? (sharedVariables.size() + 1L) * SHARED_GAP : 0;
  }

  /** The local memory that a thread needs if it is inside every function at once. */
  public long localBytes() {
    return localBytes;
  }

  /** The same for the host's stack. */
  long stackBytes() {
    return stackBytes;
  }

  private void placeFrame(Routine routine) {
    Area frame = new Area();
    frames.put(routine, frame);
    stackBytes += FRAME_OVERHEAD + (long) BYTES_PER_REGISTER * routine.registers().size();
    for (Variable variable : routine.variables()) {
      if (variable.space() == Space.LOCAL) {
        place(variable, frame);
        requireAtMost(MAX_LOCAL_BYTES, frame.end, "local memory", variable);
      } else if (variable.space() == Space.PARAM) {
        requireAtMost(MAX_LOCAL_BYTES, variable.bytes(), "arguments", variable);
        stackBytes += variable.bytes() + variable.alignment() + BYTES_PER_REGISTER;
      }
    }
    localBytes += frame.end == 0 ? 0 : frame.end + frame.alignment + (checked ? FRAME_GAP : 0);
  }

  /** Only the variables in use take room, in the order of their declarations. */
  private void placeShared(Program program) {
    Set<Variable> used = Collections.newSetFromMap(new IdentityHashMap<>());
    List<Variable> declared = new ArrayList<>();
    Set<PtxModule> units = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Routine routine : program.routines().values()) {
      PtxModule unit = program.linkage().unitOf(routine.source().name());
      if (units.add(unit)) {
        declared.addAll(unit.variables().values());
      }
      declared.addAll(routine.variables());
      for (Step step : routine.steps()) {
        if (step instanceof Step.Operation operation) {
          collectVariables(operation, used);
        }
      }
    }
    shared.end = SHARED_START;
    int dynamicAlignment = DYNAMIC_SHARED_ALIGNMENT;
    for (Variable variable : declared) {
      if (variable.space() != Space.SHARED || !used.remove(variable)) {
        continue;
      }
      if (variable.external()) {
        dynamicAlignment = Math.max(dynamicAlignment, variable.alignment());
      } else {
        place(variable, shared);
        offsets.put(variable, offsetOf(variable) + sharedGaps());
        sharedVariables.add(variable);
      }
    }
    dynamicShared = alignUp(shared.end, dynamicAlignment);
  }

  private static void collectVariables(Step.Operation operation, Set<Variable> used) {
    for (Value value : operation.inputs()) {
      if (value.core() instanceof Value.Symbol symbol) {
        used.add(symbol.variable());
      }
    }
  }

  private void place(Variable variable, Area area) {
    long offset = alignUp(area.end, variable.alignment());
    offsets.put(variable, offset);
    area.end = offset + variable.bytes();
    area.alignment = Math.max(area.alignment, variable.alignment());
  }

  private static long alignUp(long offset, int alignment) {
    return (offset + alignment - 1) & -alignment;
  }

  private static void requireAtMost(long limit, long bytes, String what, Variable variable) {
    if (bytes > limit) {
      throw new PtxException(
          variable.line(),
          "a function needs " + bytes + " bytes of " + what + ", and a GPU allows " + limit);
    }
  }
}
