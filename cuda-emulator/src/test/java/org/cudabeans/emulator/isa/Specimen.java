package org.cudabeans.emulator.isa;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.cudabeans.emulator.ptx.Operand;
import org.cudabeans.emulator.ptx.PtxModule;
import org.cudabeans.emulator.ptx.Statement.Instruction;

/** The text of one instruction, and what the table makes of it. */
record Specimen(String text, Instruction instruction, Row row, Form form) {
  static final InstructionTable TABLE = new InstructionTable();

  /** Only a selector has more choices, and then a sample of them will do. */
  private static final int MAX_CHOICES = 20;

  /** One choice that a row offers. */
  record Choice(String slot, String modifier) {}

  static Optional<Specimen> of(String text) {
    PtxModule module = PtxModule.parse(".version 8.8 .entry k() {" + text + ";}");
    Instruction instruction = (Instruction) module.functions().get("k").body().statements().get(0);
    return rowOf(instruction)
        .map(row -> new Specimen(text, instruction, row, row.match(instruction)));
  }

  static Optional<Row> rowOf(Instruction instruction) {
    return TABLE.match(instruction) == null
        ? Optional.empty()
        : TABLE.rowsOf(instruction.opcode()).stream()
            .filter(row -> row.match(instruction) != null)
            .findFirst();
  }

  static List<Row> allRows() {
    return TABLE.opcodes().stream().flatMap(opcode -> TABLE.rowsOf(opcode).stream()).toList();
  }

  static String signature(Row row) {
    String slots = row.slots().stream().map(Slot::name).collect(Collectors.joining(" "));
    return "%s: %s %s (%d operands)"
        .formatted(row.part(), row.opcode(), slots, row.parameters().size());
  }

  String opcode() {
    return instruction.opcode();
  }

  boolean has(String modifier) {
    return instruction.modifiers().contains(modifier);
  }

  /** Its choice for each slot, and its types taken together. */
  Set<Choice> choices() {
    List<Choice> choices = take(row.slots(), instruction.modifiers());
    String types =
        choices.stream()
            .filter(choice -> Character.isUpperCase(choice.slot().charAt(0)))
            .map(Choice::modifier)
            .collect(Collectors.joining("."));
    choices.add(new Choice("types", types));
    for (int i = 0; i < row.marks().size(); i++) {
      boolean marked = instruction.operands().get(i) instanceof Operand.Marked;
      choices.addAll(
          take(
              row.marks().get(i),
              marked ? ((Operand.Marked) instruction.operands().get(i)).marks() : List.of()));
    }
    return Set.copyOf(choices);
  }

  private List<Choice> take(List<Slot> slots, List<String> given) {
    List<String> left = new ArrayList<>(given);
    List<Choice> choices = new ArrayList<>();
    for (Slot slot : slots) {
      String taken = slot.takeFrom(left);
      boolean sampled = slot.choices().size() > MAX_CHOICES && !taken.equals(Slot.ABSENT);
      choices.add(new Choice(slot.name(), sampled ? "any" : taken));
    }
    return choices;
  }
}
