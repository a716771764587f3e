package org.cudabeans.emulator.compiler.warp;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.cudabeans.emulator.compiler.Layout;
import org.cudabeans.emulator.compiler.Program;
import org.cudabeans.emulator.compiler.RoutineEmitter;
import org.cudabeans.emulator.compiler.ThreadEmitter;
import org.cudabeans.emulator.compiler.Value;
import org.cudabeans.emulator.ptx.Space;
import org.cudabeans.emulator.ptx.Variable;
import org.cudabeans.emulator.runtime.ModuleResources;

/** Compiles a kernel, for one shape of block, to C that runs each warp as masked vector code. */
public final class WarpCompiler {
  /** A generous guess at what the C compiler spends on a register: two copies of 32 wide lanes. */
  private static final int BYTES_PER_REGISTER = 512;

  private final Program program;
  private final Layout layout;
  private final Geometry geometry;
  private final LocalMemory locals;
  private final Operands operands;
  private final StringBuilder out = new StringBuilder();
  private long stackBytes;

  private WarpCompiler(Program program, Layout layout, Geometry geometry) {
    this.program = program;
    this.layout = layout;
    this.geometry = geometry;
    locals = LocalMemory.of(program, layout);
    operands = new Operands(new Algebra(geometry), program, layout, locals);
  }

  /** Throws {@link Unfit} unless the result is known to be one that the threads could give. */
  public static String compile(Program program, Layout layout, Geometry geometry) {
    Safety.checkSteps(program, geometry);
    FlowGraph graph = new FlowGraph(program.kernel());
    Safety.checkLoops(graph);
    return new WarpCompiler(program, layout, geometry).emit(graph);
  }

  private String emit(FlowGraph graph) {
    StepEmitter steps = new StepEmitter(operands, program);
    ControlEmitter control = new ControlEmitter(program.kernel(), graph, operands, steps);
    String body = control.emit();
    headers();
    steps.accesses.definitions.forEach(out::append);
    out.append("static void run(cb_thread *self) {\nENTER_KERNEL();\n");
    RoutineEmitter.declareParametersAndVariables(program.kernel(), layout, operands.scalars, out);
    buffers();
    out.append("struct { u32 active;");
    control.keptVariables().forEach((name, type) -> out.append(" " + type + " " + name + ";"));
    out.append(" } kept[WARPS];\nFOR_EACH_TURN(" + control.barriers().size() + ") {\n");
    for (Value.Register register : program.kernel().registers()) {
      operands
          .registers
          .variablesOf(register)
          .forEach((name, type) -> out.append(type + " " + name + " = {0};\n"));
    }
    graph.blocks.forEach(block -> out.append("u32 waiting" + block.number + " = 0;\n"));
    out.append("switch (TURN()) {\ncase STARTING: goto run0;\n");
    control
        .barriers()
        .forEach(block -> out.append("case %d: goto resume%1$d;\n".formatted(block.number)));
    out.append(
        "default: continue;\n}"
            + body
            + "\nEND("
            + graph.exit.number
            + ")\n}\nLEAVE_VECTORS();\n}\n");
    stackBytes +=
        (long) BYTES_PER_REGISTER * program.kernel().registers().size()
            + (long) geometry.width()
                * Integer.BYTES
                * geometry.warps()
                * control.keptVariables().size();
    return ThreadEmitter.emitAround(
        program,
        layout,
        out.toString(),
        locals.stride(),
        stackBytes,
        !steps.accesses.definitions.isEmpty());
  }

  private void headers() {
    out.append("#line 1 \"<emulator>\"\n");
    Map<String, Number> constants = new LinkedHashMap<>();
    constants.put("BLOCK_X", geometry.x());
    constants.put("BLOCK_Y", geometry.y());
    constants.put("THREADS", geometry.threads());
    constants.put("SEGMENT", geometry.segment());
    constants.put("VECTOR_LANES", geometry.width());
    constants.put("LOCAL_STRIDE", locals.stride());
    constants.put("KERNEL_FRAME", locals.kernelFrame());
    constants.forEach((name, value) -> out.append("#define " + name + " " + value + "\n"));
    for (String header :
        List.of("vectors.h", "vector_memory.h", "gathers.h", "strides.h", "lanes.h")) {
      out.append(ModuleResources.read("native/device/" + header));
    }
  }

  private void buffers() {
    for (Variable variable : program.kernel().variables()) {
      if (variable.space() == Space.PARAM) {
        int alignment = Math.max(variable.alignment(), Long.BYTES);
        long bytes = (variable.bytes() + alignment) & -alignment;
        out.append(
            "_Alignas(%d) u8 lanes_%s[32][%d];\n"
                .formatted(alignment, operands.scalars.buffer(variable), bytes));
        stackBytes += Geometry.LANES * bytes + alignment;
      }
    }
  }
}
