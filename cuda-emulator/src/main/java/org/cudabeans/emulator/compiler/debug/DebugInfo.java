package org.cudabeans.emulator.compiler.debug;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.regex.Pattern;
import org.cudabeans.emulator.compiler.Layout;
import org.cudabeans.emulator.compiler.Linkage;
import org.cudabeans.emulator.compiler.Program;
import org.cudabeans.emulator.compiler.Routine;
import org.cudabeans.emulator.compiler.Step;
import org.cudabeans.emulator.ptx.PtxModule;

/** The pass that lets a host debugger see a kernel's own lines, variables and types. */
public final class DebugInfo {
  private final List<Frame> frames = new ArrayList<>();

  /** Whether a unit was built with {@code -G}. */
  public static boolean describes(String ptx) {
    return Pattern.compile("(?m)^\\.target .*\\bdebug").matcher(ptx).find()
        && ptx.contains(".debug_info");
  }

  /** There is nothing to stop at in a kernel that is all a library's. */
  public static boolean hasUsersCode(Program program) {
    return program.routines().values().stream()
        .flatMap(routine -> routine.steps().stream())
        .anyMatch(step -> !(step instanceof Step.Target) && !step.location().inLibrary());
  }

  public Frame frameOf(Routine routine, String name) {
    frames.add(new Frame(routine, name));
    return frames.get(frames.size() - 1);
  }

  /** The C that holds it all, once the routines have been written. */
  public String emit(Linkage linkage, Layout layout) {
    Assembly out = new Assembly();
    IdentityHashMap<PtxModule, List<Frame>> byUnit = new IdentityHashMap<>();
    frames.forEach(
        frame ->
            byUnit
                .computeIfAbsent(
                    linkage.unitOf(frame.routine.source().name()), unit -> new ArrayList<>())
                .add(frame));
    byUnit.forEach(
        (unit, own) -> {
          if (describes(unit.text())) {
            new UnitWriter(out, unit, own, new Whereabouts(linkage, layout, unit)).write();
          }
        });
    return out.toString();
  }
}
