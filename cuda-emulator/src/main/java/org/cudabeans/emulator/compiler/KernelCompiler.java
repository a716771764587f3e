package org.cudabeans.emulator.compiler;

import java.io.IOException;
import org.cudabeans.emulator.isa.InstructionTable;
import org.cudabeans.emulator.ptx.PtxModule;

/** Compiles the kernels of one PTX module to C. It touches no file, but for a dump. */
final class KernelCompiler {
  private final String ptx;
  private final InstructionTable table;
  private final Linkage linkage;

  KernelCompiler(String ptx, InstructionTable table) {
    this.ptx = ptx;
    this.table = table;
    linkage = new Linkage(PtxModule.parse(ptx));
  }

  /** Runs the passes. */
  String compile(String kernel) {
    Dump dump = new Dump(kernel);
    dump.text("0.ptx", ptx);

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
