package org.cudabeans.emulator.isa;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.cudabeans.emulator.ptx.Type;
import org.cudabeans.emulator.runtime.ModuleResources;
import org.junit.jupiter.api.Test;

/** The list in docs/instructions.md is the table's. */
class InstructionListTest {
  private static final Path PAGE = Path.of("../docs/instructions.md");
  private static final String START =
      "<!-- The rest of this page is generated from the table. -->\n";

  @Test
  void isUpToDate() throws IOException {
    String page = Files.readString(PAGE);
    String wanted = page.substring(0, page.indexOf(START)) + START + list();
    if (Boolean.getBoolean("rewrite")) {
      Files.writeString(PAGE, wanted);
    }
    assertThat(Files.readString(PAGE))
        .as("to rewrite it: mvn test -pl cuda-emulator -Dtest=InstructionListTest -Drewrite")
        .isEqualTo(wanted);
  }

  private static String list() {
    StringBuilder text = new StringBuilder();
    Specimen.allRows().stream()
        .collect(groupingBy(Row::part, LinkedHashMap::new, toList()))
        .forEach((part, rows) -> text.append(section(part, rows)));
    return text + "\n## Special registers\n\n" + code(Specimen.TABLE.specialNames()) + "\n";
  }

  /** Opcodes with the same modifiers and types share a line. */
  private static String section(String part, List<Row> rows) {
    Map<String, List<String>> opcodes = new LinkedHashMap<>();
    rows.stream()
        .collect(groupingBy(Row::opcode, TreeMap::new, toList()))
        .forEach(
            (opcode, own) ->
                opcodes.computeIfAbsent(columns(own), same -> new ArrayList<>()).add(opcode));
    String title = ModuleResources.read("isa/" + part).lines().findFirst().orElseThrow();
    StringBuilder text = new StringBuilder("\n#" + title + "\n\n");
    text.append("| Opcode | Modifiers | Types |\n|---|---|---|\n");
    opcodes.forEach((columns, names) -> text.append("| " + code(names) + " | " + columns + " |\n"));
    return text.toString();
  }

  private static String columns(List<Row> rows) {
    Set<String> modifiers = new LinkedHashSet<>();
    Set<String> types = new LinkedHashSet<>();
    for (Row row : rows) {
      Set<String> usable = Specimens.usableModifiers(row);
      for (Slot slot : row.slots()) {
        slot.choices().keySet().stream()
            .filter(usable::contains)
            .forEach(word -> (isType(word) ? types : modifiers).add(word));
      }
    }
    return String.join(" ", modifiers) + " | " + String.join(" ", types);
  }

  private static boolean isType(String word) {
    return Type.named(word) != null || word.matches("[bsu]\\d|e\\dm\\d");
  }

  private static String code(Collection<String> words) {
    return words.stream().map(word -> "`" + word + "`").collect(joining(" "));
  }
}
