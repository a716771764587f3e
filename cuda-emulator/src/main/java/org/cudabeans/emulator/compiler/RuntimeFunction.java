package org.cudabeans.emulator.compiler;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.cudabeans.emulator.ptx.Function;
import org.jspecify.annotations.Nullable;

/** The functions of the CUDA runtime that kernels call. The native runtime knows them by name. */
final class RuntimeFunction {
  private static final String PER_THREAD = "_ptsz";

  private RuntimeFunction() {}

  /** The name without its prefix, or null if the symbol is not one of these. */
  static @Nullable String nameOf(String symbol) {
    int end = symbol.length() - (symbol.endsWith(PER_THREAD) ? PER_THREAD.length() : 0);
    for (String prefix : List.of("__cudaCDP2", "cuda")) {
      if (symbol.startsWith(prefix) && isWord(symbol.substring(prefix.length(), end))) {
        return symbol.substring(prefix.length(), end);
      }
    }
    return null;
  }

  /** Writes a C function for each that the program calls. */
  static void defineAll(Program program, StringBuilder out) {
    Set<String> defined = new HashSet<>(program.routines().keySet());
    for (Routine routine : program.routines().values()) {
      for (Step step : routine.steps()) {
        if (step instanceof Step.Call call && nameOf(call.callee()) != null) {
          Function function = program.linkage().function(call.callee());
          if (function != null && defined.add(call.callee())) {
            define(function, out);
          }
        }
      }
    }
  }

  private static void define(Function function, StringBuilder out) {
    long resultBytes = function.results().isEmpty() ? 0 : function.results().get(0).bytes();
    out.append("RUNTIME_FUNCTION(" + function.name() + ", \"" + nameOf(function.name()) + "\", ");
    out.append(function.parameters().size() + ", " + Math.min(resultBytes, Long.BYTES) + ")\n");
  }

  private static boolean isWord(String name) {
    boolean word = !name.isEmpty() && Character.isUpperCase(name.charAt(0));
    for (int i = 0; i < name.length(); i++) {
      word &= Character.isLetterOrDigit(name.charAt(i));
    }
    return word;
  }
}
