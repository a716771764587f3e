package org.cudabeans.emulator.compiler;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.cudabeans.emulator.compiler.debug.DebugInfo;
import org.cudabeans.emulator.compiler.debug.Frame;
import org.cudabeans.emulator.ptx.Function;
import org.cudabeans.emulator.ptx.Space;
import org.cudabeans.emulator.ptx.Variable;
import org.cudabeans.emulator.runtime.ModuleResources;
import org.jspecify.annotations.Nullable;

/** The pass that writes a program as one C file for the thread executor. */
public final class ThreadEmitter {
  /** They are copied into the file, so that the code and its headers are of the same version. */
  private static final List<String> HEADERS =
      List.of(
          "contract.h",
          "integers.h",
          "floats.h",
          "halves.h",
          "memory.h",
          "warp.h",
          "thread.h",
          "builtins.h");

  private final Program program;
  private final Layout layout;
  private final Map<String, String> functionNames;
  private final StringBuilder out = new StringBuilder();

  private @Nullable DebugInfo debugInfo;

  private ThreadEmitter(Program program, Layout layout) {
    this.program = program;
    this.layout = layout;
    functionNames = functionNames(program);
  }

  static String emit(Program program, Layout layout, boolean suspends) {
    ThreadEmitter emitter = new ThreadEmitter(program, layout);
    emitter.declarations();
    emitter.out.append(suspends ? "RUN_ONE_THREAD" : "RUN_ALL_THREADS").append("(kernel)\n");
    emitter.descriptor(suspends, layout.localBytes(), layout.stackBytes(), false);
    emitter.routines(true);
    return emitter.out.toString();
  }

  /** Each thread gets a stack of its own, on which it can be looked at while it waits. */
  static String emitForDebugger(Program program, Layout layout) {
    DebugInfo debugInfo = new DebugInfo();
    ThreadEmitter emitter = new ThreadEmitter(program, layout);
    emitter.debugInfo = debugInfo;
    emitter.declarations();
    emitter.out.append(textOf(List.of("debug.h"))).append("RUN_ONE_THREAD(kernel)\n");
    long stack = program.routines().values().stream().mapToLong(Frame::extraStackBytes).sum();
    emitter.descriptor(true, layout.localBytes(), layout.stackBytes() + stack, false);
    emitter.routines(true);
    return emitter.out + debugInfo.emit(program.linkage(), layout);
  }

  /** Takes another executor's function {@code run}, and adds all but the kernel to it. */
  public static String emitAround(
      Program program,
      Layout layout,
      String run,
      long localBytes,
      long stackBytes,
      boolean gathers) {
    ThreadEmitter emitter = new ThreadEmitter(program, layout);
    emitter.declarations();
    emitter.routines(false);
    emitter.out.append(run);
    emitter.descriptor(false, localBytes, layout.stackBytes() + stackBytes, gathers);
    return emitter.out.toString();
  }

  /** The C name of each routine. */
  public static Map<String, String> functionNames(Program program) {
    Map<String, String> names = new HashMap<>();
    for (Routine routine : program.routines().values()) {
      names.put(
          routine.source().name(),
          routine.source().kernel() ? "kernel" : "function" + names.size());
    }
    return names;
  }

  /** The text of the headers that every kernel has. */
  public static String usualHeaders() {
    return textOf(HEADERS);
  }

  private static String textOf(Collection<String> headers) {
    StringBuilder text = new StringBuilder();
    for (String header : headers) {
      text.append(ModuleResources.read("native/device/" + header));
    }
    return text.toString();
  }

  private void routines(boolean kernelToo) {
    for (Routine routine : program.routines().values()) {
      if (kernelToo || !routine.source().kernel()) {
        String name = Objects.requireNonNull(functionNames.get(routine.source().name()));
        Frame frame = debugInfo == null ? null : debugInfo.frameOf(routine, name);
        new RoutineEmitter(program, routine, layout, functionNames, frame).emit(out);
      }
    }
  }

  private void declarations() {
    out.append("#line 1 \"<emulator>\"\n");
    out.append(textOf(headers()));
    RuntimeFunction.defineAll(program, out);
    out.append("#define DYNAMIC_SHARED ")
        .append(layout.dynamicSharedOffsetWithoutGaps())
        .append('\n');
    out.append("#define PARAMETER_BYTES ").append(layout.parameterBytes()).append('\n');
    constantVariables();
    for (Routine routine : program.routines().values()) {
      out.append(routine.source().kernel() ? "KERNEL(" : "FUNCTION(");
      out.append(functionNames.get(routine.source().name())).append(");\n");
    }
    out.append("static inline device_function *function_at(u64 address) {\n  switch (address) {\n");
    for (Function target : program.pointerTargets()) {
      out.append("  case ").append(program.linkage().addressOf(target));
      out.append(": return ").append(functionNames.get(target.name())).append(";\n");
    }
    out.append("  default: return 0;\n  }\n}\n");
  }

  private void constantVariables() {
    out.append("#define CONSTANT_VARIABLES(EACH)");
    for (Variable variable : program.linkage().deviceVariables().values()) {
      if (variable.space() == Space.CONST) {
        out.append(" EACH(" + program.linkage().numberOf(variable) + ", " + variable.bytes() + ")");
      }
    }
    out.append('\n');
  }

  private Set<String> headers() {
    Set<String> headers = new LinkedHashSet<>(HEADERS);
    if (layout.isChecked()) {
      headers.add("checks.h");
    }
    for (Routine routine : program.routines().values()) {
      for (Step step : routine.steps()) {
        if (step instanceof Step.Operation operation) {
          headers.addAll(operation.form().headers());
        }
      }
    }
    return headers;
  }

  private void descriptor(boolean suspends, long localBytes, long stackBytes, boolean gathers) {
    Function kernel = program.kernel().source();
    out.append("static const cb_shared_variable shared_variables[] = {");
    for (Variable variable : layout.isChecked() ? layout.sharedVariables() : List.<Variable>of()) {
      out.append(
          "{"
              + CValues.quote(variable.name())
              + ", "
              + layout.offsetOf(variable)
              + ", "
              + variable.bytes()
              + "}, ");
    }
    out.append("{0}};\n");
    out.append("static const cb_parameter parameters[] = {");
    for (Variable parameter : kernel.parameters()) {
      out.append('{')
          .append(layout.offsetOf(parameter))
          .append(", ")
          .append(parameter.bytes())
          .append("}, ");
    }
    out.append(
        "{0, 0}};\nconst cb_kernel cb_this_kernel = {\n  .run = run,\n  .parameters = parameters,\n");
    out.append("  .shared_variables = shared_variables,\n");
    field("parameter_count", kernel.parameters().size());
    field("parameter_bytes", layout.parameterBytes());
    field("static_shared_bytes", layout.staticSharedBytes());
    field("dynamic_shared_offset", layout.dynamicSharedOffset());
    field("local_bytes", localBytes);
    field("stack_bytes", stackBytes);
    field("suspends", suspends ? 1 : 0);
    field("gathers", gathers ? 1 : 0);
    field("recursive", program.recursive() ? 1 : 0);
    shape("largest_block", kernel.directives().get("maxntid"));
    shape("required_block", kernel.directives().get("reqntid"));
    out.append("};\n");
  }

  private void shape(String name, @Nullable List<Long> extents) {
    for (int i = 0; extents != null && i < 3; i++) {
      field(name + "." + "xyz".charAt(i), i < extents.size() ? extents.get(i) : 1);
    }
  }

  private void field(String name, long value) {
    out.append("  .").append(name).append(" = ").append(value).append(",\n");
  }
}
