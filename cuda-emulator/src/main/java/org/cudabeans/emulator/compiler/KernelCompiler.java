package org.cudabeans.emulator.compiler;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.cudabeans.emulator.compiler.debug.DebugInfo;
import org.cudabeans.emulator.compiler.warp.Geometry;
import org.cudabeans.emulator.compiler.warp.Unfit;
import org.cudabeans.emulator.compiler.warp.WarpCompiler;
import org.cudabeans.emulator.isa.InstructionTable;
import org.cudabeans.emulator.ptx.PtxModule;

/** Compiles the kernels of one device link to C. It touches no file, but for a dump. */
final class KernelCompiler {
  private final List<String> ptx;
  private final InstructionTable table;
  private final Linkage linkage;

  KernelCompiler(List<String> ptx, InstructionTable table) {
    this.ptx = ptx;
    this.table = table;
    List<PtxModule> units = new ArrayList<>();
    for (String unit : ptx) {
      units.add(PtxModule.parse(unit));
    }
    linkage = Linker.link(units);
  }

  /** Runs the passes. */
  String compile(String kernel, boolean checked) {
    Dump dump = new Dump(kernel);
    for (int unit = 0; unit < ptx.size(); unit++) {
      dump.text("0.unit" + unit + ".ptx", ptx.get(unit));
    }

    Program program = Reachability.decode(linkage, table, kernel);
    dump.program("1.decoded", program);

    Suspension.dropIdlePolls(program);
    dump.program("2.suspension", program);

    Layout layout = new Layout(program, checked);
    String c = ThreadEmitter.emit(program, layout, Suspension.maySuspend(program));
    dump.text("3.c", c);
    return c;
  }

  /** The C for the warp executor, or else the reason why there is none. */
  String compileForWarps(String kernel, Geometry geometry) {
    if (ptx.stream().anyMatch(DebugInfo::describes)) {
      return "it was built with -G";
    }
    Program program = Reachability.decode(linkage, table, kernel);
    Suspension.dropIdlePolls(program);
    try {
      String c = WarpCompiler.compile(program, new Layout(program, false), geometry);
      new Dump(kernel).text("4.warps.c", c);
      return c;
    } catch (Unfit e) {
      return String.valueOf(e.getMessage());
    }
  }

  /** The C for a debugger, or else the reason why there is none. */
  String compileForDebugger(String kernel, boolean checked) {
    if (ptx.stream().noneMatch(DebugInfo::describes)) {
      return "it was built without -G";
    }
    Program program;
    try {
      program = Reachability.decode(linkage, table, kernel);
    } catch (Refusal leftToItsLaunch) {
      return "it cannot run";
    }
    if (!DebugInfo.hasUsersCode(program)) {
      return "it is all a library's";
    }
    Suspension.dropIdlePolls(program);
    String c = ThreadEmitter.emitForDebugger(program, new Layout(program, checked));
    new Dump(kernel).text("4.debug.c", c);
    return c;
  }

  byte[] variableImage() throws IOException {
    return VariableImage.of(linkage);
  }
}
