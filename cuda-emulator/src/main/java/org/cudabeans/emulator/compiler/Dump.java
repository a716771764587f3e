package org.cudabeans.emulator.compiler;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.cudabeans.emulator.ptx.PtxException;
import org.jspecify.annotations.Nullable;

/** Writes what each pass made into the folder that {@code CUDABEANS_DUMP} names, if it is set. */
final class Dump {
  private static final int MAX_NAME_LENGTH = 160;

  private final @Nullable String folder = System.getenv("CUDABEANS_DUMP");
  private final String stem;

  Dump(String kernel) {
    stem =
        kernel.length() <= MAX_NAME_LENGTH
            ? kernel
            : kernel.substring(0, MAX_NAME_LENGTH) + Integer.toHexString(kernel.hashCode());
  }

  void text(String suffix, String text) {
    if (folder == null) {
      return;
    }
    try {
      Path file = Files.createDirectories(Path.of(folder)).resolve(stem + "." + suffix);
      Files.writeString(file, text, StandardCharsets.ISO_8859_1);
    } catch (IOException e) {
      throw new PtxException("the folder that CUDABEANS_DUMP names cannot be written to");
    }
  }

  void program(String suffix, Program program) {
    if (folder == null) {
      return;
    }
    StringBuilder text = new StringBuilder();
    for (Routine routine : program.routines().values()) {
      text.append(routine.source().name()).append(":\n");
      for (Step step : routine.steps()) {
        text.append("  ").append(describe(step)).append('\n');
      }
    }
    text(suffix, text.toString());
  }

  private static String describe(Step step) {
    if (step instanceof Step.Call call) {
      return "CALL " + call.callee() + "  // " + call.location();
    }
    if (!(step instanceof Step.Operation operation)) {
      return describe(((Step.Target) step).label()) + ":";
    }
    StringBuilder text = new StringBuilder(operation.effect() + " ");
    if (operation.guard() != null) {
      text.append('@').append(describe(operation.guard())).append(' ');
    }
    text.append(operation.source().mnemonic());
    for (Step.Binding binding : operation.operands()) {
      for (Value value : binding.values()) {
        text.append(' ').append(binding.parameter().name()).append('=').append(describe(value));
      }
    }
    return text + "  // " + operation.location();
  }

  private static String describe(Value value) {
    if (value instanceof Value.Register register) {
      return register.name();
    }
    if (value instanceof Value.Offset offset) {
      return describe(offset.base()) + "+" + offset.bytes();
    }
    if (value instanceof Value.Constant constant) {
      return CValues.hex(constant.literal().bits());
    }
    if (value instanceof Value.Not not) {
      return "!" + describe(not.predicate());
    }
    return value instanceof Value.Symbol symbol ? symbol.variable().name() : value.toString();
  }
}
