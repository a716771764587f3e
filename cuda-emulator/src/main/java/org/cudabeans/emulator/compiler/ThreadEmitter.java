package org.cudabeans.emulator.compiler;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.cudabeans.emulator.ptx.Function;
import org.cudabeans.emulator.ptx.Space;
import org.cudabeans.emulator.ptx.Variable;
import org.cudabeans.emulator.runtime.ModuleResources;
import org.jspecify.annotations.Nullable;

/** The pass that writes a program as one C file for the thread executor. */
final class ThreadEmitter {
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
  private final Map<String, String> functionNames = new HashMap<>();
  private final StringBuilder out = new StringBuilder();

  private ThreadEmitter(Program program, Layout layout) {
    this.program = program;
    this.layout = layout;
  }

  static String emit(Program program, Layout layout, boolean suspends) {
    ThreadEmitter emitter = new ThreadEmitter(program, layout);
    emitter.declarations();
    emitter.descriptor(suspends);
    for (Routine routine : program.routines().values()) {
      new RoutineEmitter(program, routine, layout, emitter.functionNames).emit(emitter.out);
    }
    return emitter.out.toString();
  }

  private void declarations() {
    out.append("#line 1 \"<emulator>\"\n");
    for (String header : headers()) {
      out.append(ModuleResources.read("native/device/" + header));
    }
    RuntimeFunction.defineAll(program, out);
    out.append("#define DYNAMIC_SHARED ").append(layout.dynamicSharedOffset()).append('\n');
    out.append("#define PARAMETER_BYTES ").append(layout.parameterBytes()).append('\n');
    constantVariables();
    for (Routine routine : program.routines().values()) {
      boolean kernel = routine.source().kernel();
      String name = kernel ? "kernel" : "function" + functionNames.size();
      functionNames.put(routine.source().name(), name);
      out.append(kernel ? "KERNEL(" : "FUNCTION(").append(name).append(");\n");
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
    for (Routine routine : program.routines().values()) {
      for (Step step : routine.steps()) {
        if (step instanceof Step.Operation operation) {
          headers.addAll(operation.form().headers());
        }
      }
    }
    return headers;
  }

  private void descriptor(boolean suspends) {
    Function kernel = program.kernel().source();
    out.append(suspends ? "RUN_ONE_THREAD" : "RUN_ALL_THREADS").append("(kernel)\n");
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
    field("parameter_count", kernel.parameters().size());
    field("parameter_bytes", layout.parameterBytes());
    field("static_shared_bytes", layout.staticSharedBytes());
    field("dynamic_shared_offset", layout.dynamicSharedOffset());
    field("local_bytes", layout.localBytes());
    field("stack_bytes", layout.stackBytes());
    field("suspends", suspends ? 1 : 0);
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
