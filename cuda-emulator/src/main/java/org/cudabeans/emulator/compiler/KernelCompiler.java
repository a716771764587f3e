package org.cudabeans.emulator.compiler;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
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
  String compile(String kernel) {
    Dump dump = new Dump(kernel);
    for (int unit = 0; unit < ptx.size(); unit++) {
      dump.text("0.unit" + unit + ".ptx", ptx.get(unit));
    }

    Program program = Reachability.decode(linkage, table, kernel);
    dump.program("1.decoded", program);

    Suspension.dropIdlePolls(program);
    dump.program("2.suspension", program);

    Layout layout = new Layout(program);
    String c = ThreadEmitter.emit(program, layout, Suspension.maySuspend(program));
    dump.text("3.c", c);
    return c;
  }

  byte[] variableImage() throws IOException {
    return VariableImage.of(linkage);
  }
}
