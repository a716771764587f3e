package org.cudabeans.emulator.isa;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.cudabeans.emulator.ptx.Operand;
import org.cudabeans.emulator.ptx.Type;

/** PTX that loads one instruction's operands, runs it and stores its results; see harness.cuh. */
final class Probe {
  private static final int OPERANDS = 8;
  private static final int WORD = 8;
  private static final int MASK_FORMAT = 5;
  private static final Map<Type, Integer> FORMATS =
      Map.of(Type.F16, 1, Type.F16X2, 1, Type.BF16, 2, Type.BF16X2, 2, Type.F32, 3, Type.F64, 4);

  /** Their NaNs are the host's, since each is a single instruction of the host. */
  private static final Set<String> ANY_NAN =
      Set.of("add", "sub", "mul", "fma", "mad", "atom", "red", "abs", "neg");

  /** Brings an operand into the range for which the manual defines a result. */
  private static final Map<String, String> LIMITS =
      Map.of(
          "bfe b", "and.b32 b,b,255;",
          "bfe c", "and.b32 c,c,255;",
          "bfi c", "and.b32 c,c,255;",
          "bfi e", "and.b32 e,e,255;",
          "fns b", "and.b32 b,b,31;",
          "fns c", "rem.s32 c,c,9;",
          "nanosleep a", "and.b32 a,a,7;",
          "shfl mask", "mov.b32 mask,-1;");

  private final Specimen specimen;
  private final String kernel;
  private final int firstResult;
  private final StringBuilder declarations = new StringBuilder(".reg .b64 t,u,cell;.reg .b32 w;");
  private final StringBuilder before = new StringBuilder();
  private final StringBuilder after = new StringBuilder();
  private final StringBuilder results = new StringBuilder();
  private int operands;

  Probe(Specimen specimen, String kernel, int firstResult) {
    this.specimen = specimen;
    this.kernel = kernel;
    this.firstResult = firstResult;
    bind(specimen.form().parameters(), specimen.instruction().operands());
    if (specimen.row().meaning().contains("carry")) {
      before.append("ld.global.b32 w,%s;add.cc.u32 w,w,w;".formatted(input(Type.U32)));
    }
    if (specimen.has("cc")) {
      after.append("addc.u32 w,0,0;");
      store("w", Type.U32);
    }
    if (specimen.opcode().equals("activemask")) {
      before.append("bar.warp.sync -1;");
    }
    if (Tolerance.applies(specimen)) {
      store("a", specimen.form().typeOf(specimen.form().parameters().get(1)));
    }
  }

  String ptx() {
    return "{" + declarations + before + specimen.text() + ";" + after + "}";
  }

  /** The instruction alone, for ptxas to check. */
  String bare() {
    return "{" + declarations + specimen.text() + ";}";
  }

  /** A letter for each word of results. */
  String results() {
    return results.toString();
  }

  private void bind(List<Parameter> parameters, List<Operand> given) {
    for (int i = 0; i < parameters.size(); i++) {
      Parameter parameter = parameters.get(i);
      List<Operand> parts = partsOf(given.get(i));
      if (!parameter.parts().isEmpty()) {
        bind(parameter.parts(), parts);
        continue;
      }
      Type type = specimen.form().typeOf(parameter);
      for (Operand part : parts) {
        if (given.get(i) instanceof Operand.Address) {
          address(((Operand.Name) part).text(), type);
        } else if (part instanceof Operand.Name name) {
          register(name.text(), type, parameter.written());
        }
      }
    }
  }

  private static List<Operand> partsOf(Operand operand) {
    List<Operand> parts = new ArrayList<>();
    if (operand instanceof Operand.Pair pair) {
      parts.addAll(List.of(pair.first(), pair.second()));
    } else if (operand instanceof Operand.Vector vector) {
      parts.addAll(vector.elements());
    } else if (operand instanceof Operand.Address address) {
      parts.addAll(address.parts());
    } else {
      parts.add(operand instanceof Operand.Marked marked ? marked.register() : operand);
    }
    return parts;
  }

  private void register(String name, Type type, boolean written) {
    // A byte in a wider register shows how it is extended and cut.
    boolean widened = type.bytes() == 1 && type != Type.PRED && !specimen.opcode().equals("mov");
    Type held = widened ? Type.B32 : type;
    declarations.append(".reg .%s %s;".formatted(held == Type.PRED ? held : bits(held), name));
    if (written) {
      store(name, held);
    } else {
      load(name, held);
      before.append(LIMITS.getOrDefault(specimen.opcode() + " " + name, ""));
    }
  }

  private void load(String name, Type type) {
    String from = name.equals("mask") ? input(MASK_FORMAT, 0) : input(type);
    before.append(
        switch (type) {
          case PRED ->
              "ld.global.b32 w,%2$s;and.b32 w,w,1;setp.ne.b32 %1$s,w,0;".formatted(name, from);
          case B128 ->
              "ld.global.v2.b64 {t,u},%2$s;mov.b128 %1$s,{t,u};".formatted(name, input(0, 0));
          default -> "ld.global.%s %s,%s;".formatted(bits(type), name, from);
        });
  }

  private void store(String name, Type type) {
    if (type == Type.PRED) {
      after.append("selp.b32 w,1,0,%s;".formatted(name));
      store("w", Type.B32);
    } else if (type == Type.B128) {
      after.append("mov.b128 {t,u},%s;".formatted(name));
      store("t", Type.B64);
      store("u", Type.B64);
    } else {
      int offset = (firstResult + results.length()) * WORD;
      after.append("st.global.%s [%%1+%d],%s;".formatted(bits(type), offset, name));
      results.append(letter(type));
    }
  }

  private char letter(Type type) {
    if (Tolerance.applies(specimen)) {
      return '~';
    }
    if (!type.isFloat() || !ANY_NAN.contains(specimen.opcode())) {
      return '=';
    }
    return type == Type.F32 ? 'f' : 'd';
  }

  private void address(String name, Type type) {
    declarations.append(".reg .b64 %s;".formatted(name));
    String space = specimen.form().space();
    if (space.equals("const") || space.equals("param")) {
      String symbol = space.equals("const") ? "constants" : kernel + "_param_0";
      before.append("mov.u64 %s,%s;".formatted(name, symbol));
    } else if (specimen.has("nc") || specimen.opcode().equals("ldu")) {
      before.append("mov.u64 %s,%%2;".formatted(name));
    } else {
      cell(name, type, space);
    }
  }

  /** Sixteen bytes that hold operands at first, and count as results afterwards. */
  private void cell(String name, Type type, String space) {
    int operand = 3 + List.of("generic", "global", "shared", "local").indexOf(space);
    before.append("mov.u64 cell,%%%d;".formatted(operand));
    before.append("ld.global.v2.b64 {t,u},%s;st.v2.b64 [cell],{t,u};".formatted(input(type)));
    String convert = space.equals("generic") ? "mov" : "cvta.to." + space;
    before.append("%s.u64 %s,cell;".formatted(convert, name));
    if (type.isFloat() && ANY_NAN.contains(specimen.opcode())) {
      after.append("ld.%s t,[cell];".formatted(bits(type)));
      store("t", type);
    } else if (!specimen.opcode().equals("ld")) {
      after.append("ld.v2.b64 {t,u},[cell];");
      store("t", Type.B64);
      store("u", Type.B64);
    }
  }

  private String input(Type type) {
    return input(FORMATS.getOrDefault(type, 0), operands++ % OPERANDS);
  }

  private static String input(int format, int operand) {
    return "[%0+" + (format * OPERANDS + operand) * WORD + "]";
  }

  private static String bits(Type type) {
    return "b" + type.bytes() * Byte.SIZE;
  }
}
