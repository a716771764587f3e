package org.cudabeans.emulator.isa;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.cudabeans.emulator.isa.Parameter.Shape;
import org.cudabeans.emulator.ptx.Statement.Instruction;
import org.cudabeans.emulator.ptx.Type;
import org.cudabeans.emulator.runtime.ModuleResources;
import org.jspecify.annotations.Nullable;

/**
 * Reads {@code instructions.txt}, which explains its own format. An opcode's rows are parsed when
 * it is first met, since a user waits for this JVM to start.
 */
public final class InstructionTable {
  /** A special register: its type, and the C expression for its value. */
  public record Special(Type type, String meaning) {}

  private record Line(String part, Effect effect, List<String> headers, String text) {}

  private final Map<String, List<String>> sets = new HashMap<>();
  private final Map<String, Special> specials = new LinkedHashMap<>();
  private final Map<String, List<Line>> lines = new LinkedHashMap<>();
  private final Map<String, List<Row>> rows = new HashMap<>();
  private final Map<String, List<Line>> exclusionLines = new HashMap<>();
  private final Map<String, List<Exclusion>> exclusions = new HashMap<>();

  public InstructionTable() {
    read("instructions.txt");
  }

  private void read(String part) {
    Effect effect = Effect.VALUE;
    List<String> headers = List.of();
    for (String line : split(ModuleResources.read("isa/" + part).replace("\n    ", " "), "\n")) {
      String head = line.substring(0, (line + " ").indexOf(' '));
      String rest = line.substring(head.length());
      switch (line.charAt(0)) {
        case '#' -> {}
        case '<' -> read(line.substring(1));
        case '+' -> headers = split(line.substring(1), " ");
        case '[' ->
            effect = Effect.valueOf(line.substring(1, line.length() - 1).toUpperCase(Locale.ROOT));
        case '@' -> {
          if (sets.put(head, split(rest, " ")) != null) {
            throw new IllegalStateException(part + " defines " + head + " again");
          }
        }
        case '%' -> {
          List<String> columns = split(rest, " : ");
          specials.put(
              head,
              new Special(Objects.requireNonNull(Type.named(columns.get(0))), columns.get(1)));
        }
        case '!' ->
            addLine(exclusionLines, head.substring(1), new Line(part, effect, headers, rest));
        default -> addLine(lines, head, new Line(part, effect, headers, rest));
      }
    }
  }

  /** Returns the first row that accounts for all of the instruction's modifiers and operands. */
  public @Nullable Form match(Instruction instruction) {
    for (Row row : rowsOf(instruction.opcode())) {
      Form form = row.match(instruction);
      if (form != null) {
        return excludes(instruction.opcode(), instruction.modifiers()) ? null : form;
      }
    }
    return null;
  }

  public @Nullable Special special(String name) {
    return specials.get(name);
  }

  Set<String> specialNames() {
    return specials.keySet();
  }

  Set<String> opcodes() {
    return lines.keySet();
  }

  boolean excludes(String opcode, List<String> modifiers) {
    List<Exclusion> parsed = exclusions.get(opcode);
    if (parsed == null) {
      parsed = new ArrayList<>();
      for (Line line : exclusionLines.getOrDefault(opcode, List.of())) {
        parsed.add(exclusion(line.text));
      }
      exclusions.put(opcode, parsed);
    }
    for (Exclusion exclusion : parsed) {
      if (exclusion.covers(modifiers)) {
        return true;
      }
    }
    return false;
  }

  private Exclusion exclusion(String text) {
    Exclusion exclusion = new Exclusion(new ArrayList<>(), new HashSet<>());
    for (String group : split(text, " ")) {
      if (group.startsWith("~")) {
        exclusion.absent().addAll(slot(group.substring(1)).choices().keySet());
      } else {
        exclusion.present().add(slot(group).choices().keySet());
      }
    }
    return exclusion;
  }

  private static void addLine(Map<String, List<Line>> lines, String opcodes, Line line) {
    for (String opcode : split(opcodes, "|")) {
      List<Line> known = new ArrayList<>(lines.getOrDefault(opcode, List.of()));
      known.add(
          new Line(line.part, line.effect, line.headers, line.text.replace("$opcode", opcode)));
      lines.put(opcode, known);
    }
  }

  List<Row> rowsOf(String opcode) {
    List<Row> parsed = rows.get(opcode);
    if (parsed == null) {
      parsed = new ArrayList<>();
      for (Line line : lines.getOrDefault(opcode, List.of())) {
        parsed.add(row(opcode, line));
      }
      rows.put(opcode, parsed);
    }
    return parsed;
  }

  private Row row(String opcode, Line line) {
    int open = line.text.indexOf('(');
    int close = line.text.indexOf(')');
    List<Slot> slots = new ArrayList<>();
    for (String slot : split(line.text.substring(0, open), " ")) {
      slots.add(slot(slot));
    }
    List<Parameter> parameters = new ArrayList<>();
    List<List<Slot>> marks = new ArrayList<>();
    for (String operand : split(line.text.substring(open + 1, close), ",")) {
      List<String> pieces = split(operand, ".@");
      Parameter parameter = parameter(pieces.get(0));
      parameters.add(parameter);
      marks.add(marks(parameter, pieces.subList(1, pieces.size())));
    }
    String meaning = line.text.substring(close + 1).strip();
    return new Row(line.part, opcode, slots, parameters, marks, line.effect, line.headers, meaning);
  }

  private List<Slot> marks(Parameter parameter, List<String> setNames) {
    List<Slot> marks = new ArrayList<>();
    for (String set : setNames) {
      Map<String, String> choices = new LinkedHashMap<>();
      addChoices(List.of("@" + set), choices);
      marks.add(new Slot(parameter.name() + set, choices, false));
    }
    return marks;
  }

  private Slot slot(String text) {
    boolean optional = text.endsWith("?");
    String body = optional ? text.substring(0, text.length() - 1) : text;
    int equals = body.indexOf('=');
    String name = equals < 0 ? body.replace("@", "") : body.substring(0, equals);
    Map<String, String> choices = new LinkedHashMap<>();
    addChoices(split(body.substring(equals + 1), "|"), choices);
    if (optional) {
      choices.putIfAbsent(Slot.ABSENT, "");
    } else {
      choices.remove(Slot.ABSENT);
    }
    return new Slot(
        name, choices, Character.isUpperCase(name.charAt(0)) || Type.named(name) != null);
  }

  private void addChoices(List<String> members, Map<String, String> choices) {
    for (String member : members) {
      int arrow = member.indexOf("->");
      if (member.startsWith("@")) {
        addChoices(Objects.requireNonNull(sets.get(member), member), choices);
      } else if (member.indexOf('#') > 0) {
        addNumbered(member.substring(0, 1), member.substring(2), choices);
      } else if (arrow > 0) {
        choices.put(member.substring(0, arrow), member.substring(arrow + 2));
      } else {
        choices.put(member, member);
      }
    }
  }

  private static void addNumbered(String start, String highest, Map<String, String> choices) {
    if (highest.isEmpty()) {
      choices.put(start, "0x" + start.substring(1));
      return;
    }
    for (char digit = '0'; digit <= highest.charAt(0); digit++) {
      addNumbered(start + digit, highest.substring(1), choices);
    }
  }

  private static List<Parameter> parameters(String text, String separator) {
    List<Parameter> parameters = new ArrayList<>();
    for (String parameter : split(text, separator)) {
      parameters.add(parameter(parameter));
    }
    return parameters;
  }

  private static Parameter parameter(String text) {
    if (text.startsWith("{") || text.startsWith("[")) {
      return new Parameter(
          text.startsWith("{") ? Shape.PACK : Shape.BRACKETS,
          parameters(text.substring(1, text.length() - 1), " "));
    }
    if (text.contains("|")) {
      return new Parameter(Shape.PAIR, parameters(text, "|"));
    }
    boolean written = text.startsWith("=");
    int colon = text.indexOf(':');
    String type = text.substring(colon + 1);
    Shape shape = Shape.SCALAR;
    String length = "";
    if (type.equals("[]")) {
      shape = Shape.PLACE;
      type = "u64";
    } else if (type.indexOf('[') > 0) {
      shape = Shape.ARRAY;
      length = type.substring(type.indexOf('[') + 1, type.length() - 1);
      type = type.substring(0, type.indexOf('['));
    } else if (type.startsWith("[")) {
      shape = Shape.ADDRESS;
      type = type.substring(1, type.length() - 1);
    } else if (type.endsWith("*")) {
      shape = Shape.ELEMENTS;
      type = type.substring(0, type.length() - 1);
    } else if (type.startsWith("label")) {
      shape = type.equals("label") ? Shape.LABEL : Shape.LABELS;
    }
    return new Parameter(
        shape, text.substring(written ? 1 : 0, colon), type, length, written, List.of());
  }

  /** Splits at a literal separator, without the start-up cost of a regular expression. */
  private static List<String> split(String text, String separator) {
    List<String> pieces = new ArrayList<>();
    for (int start = 0; start < text.length(); ) {
      int found = text.indexOf(separator, start);
      int end = found < 0 ? text.length() : found;
      String piece = text.substring(start, end).strip();
      if (!piece.isEmpty()) {
        pieces.add(piece);
      }
      start = end + separator.length();
    }
    return pieces;
  }
}
