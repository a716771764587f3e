package org.cudabeans.emulator.isa;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cudabeans.emulator.ptx.Operand;

/** Writes instructions that a row matches, with registers named after its operands. */
final class Specimens {
  private static final int MAX_DRAWS = 800;
  private static final int DRAWS_PER_FORM = 16;
  private static final Set<String> PARTS = Set.of("arithmetic.txt", "video.txt");
  private static final Set<String> NEED_A_PROGRAM = Set.of("cvta", "isspacep");
  private static final Set<String> OTHER_OPCODES =
      Set.of(
          "ld ldu st atom red prefetch prefetchu membar fence nanosleep shfl vote match redux activemask"
              .split(" "));

  private final Row row;
  private final Random random;
  private final int draws;
  private final IdentityHashMap<Slot, List<String>> choiceLists = new IdentityHashMap<>();

  private Specimens(Row row) {
    this.row = row;
    random = new Random(Specimen.signature(row).hashCode());
    double forms =
        Stream.concat(row.slots().stream(), row.marks().stream().flatMap(List::stream))
            .mapToDouble(slot -> slot.choices().size())
            .reduce(1, (a, b) -> a * b);
    draws = (int) Math.min(MAX_DRAWS, DRAWS_PER_FORM * forms);
  }

  /** The rows whose instructions can run alone, on any operands. */
  static List<Row> rows() {
    return Specimen.allRows().stream().filter(Specimens::runsAlone).toList();
  }

  private static boolean runsAlone(Row row) {
    if (PARTS.contains(row.part())) {
      return row.effect() == Effect.VALUE && !NEED_A_PROGRAM.contains(row.opcode());
    }
    return OTHER_OPCODES.contains(row.opcode())
        || (row.opcode().equals("bar") && row.effect() == Effect.WARP);
  }

  /** A seeded sample of the row's forms, which is all of them unless they are hundreds. */
  static List<Specimen> many(Row row) {
    Specimens specimens = new Specimens(row);
    Set<String> texts = new LinkedHashSet<>();
    for (int i = 0; i < specimens.draws; i++) {
      texts.add(specimens.draw());
    }
    // ptxas reads this selector as a type.
    texts.removeIf(text -> text.contains(".b1024"));
    return texts.stream()
        .map(Specimen::of)
        .flatMap(Optional::stream)
        .filter(specimen -> row.equals(specimen.row()) && !needsACall(specimen))
        // Only the ptxas of CUDA 13.1 and later accepts these.
        .filter(specimen -> !(specimen.has("volatile") && specimen.has("local")))
        .toList();
  }

  private static boolean needsACall(Specimen specimen) {
    return specimen.has("param::func")
        || (specimen.opcode().equals("st") && specimen.form().space().equals("param"));
  }

  /** Few forms that make every choice between them, and then up to {@code extra} others. */
  static List<Specimen> covering(Row row, int extra) {
    List<Specimen> left = new ArrayList<>(many(row));
    List<Set<Specimen.Choice>> unmade = new ArrayList<>();
    left.forEach(specimen -> unmade.add(new HashSet<>(specimen.choices())));
    List<Specimen> chosen = new ArrayList<>();
    while (unmade.stream().anyMatch(choices -> !choices.isEmpty())) {
      int best = unmade.indexOf(unmade.stream().max(Comparator.comparing(Set::size)).orElseThrow());
      chosen.add(left.remove(best));
      Set<Specimen.Choice> made = unmade.remove(best);
      unmade.forEach(choices -> choices.removeAll(made));
    }
    chosen.addAll(left.subList(0, Math.min(extra, left.size())));
    return chosen;
  }

  /** The modifiers of a row's slots, without those that are excluded in every combination. */
  static Set<String> usableModifiers(Row row) {
    Specimens specimens = new Specimens(row);
    Set<String> usable = new HashSet<>();
    for (int i = 0; i < specimens.draws * DRAWS_PER_FORM; i++) {
      List<String> modifiers = specimens.pick(row.slots());
      if (!usable.containsAll(modifiers) && !Specimen.TABLE.excludes(row.opcode(), modifiers)) {
        usable.addAll(modifiers);
      }
    }
    return usable;
  }

  private String draw() {
    String mnemonic = row.opcode() + dotted(pick(row.slots()));
    List<String> operands = new ArrayList<>();
    for (int i = 0; i < row.parameters().size(); i++) {
      List<String> marks = pick(row.marks().get(i));
      String sign = marks.remove(Operand.Marked.MINUS) ? "-" : "";
      operands.add(sign + operand(row.parameters().get(i), mnemonic) + dotted(marks));
    }
    return (mnemonic + " " + String.join(",", operands)).strip();
  }

  private List<String> pick(List<Slot> slots) {
    List<String> picked = new ArrayList<>();
    for (Slot slot : slots) {
      List<String> choices =
          choiceLists.computeIfAbsent(slot, any -> List.copyOf(slot.choices().keySet()));
      boolean leftOut = slot.choices().containsKey(Slot.ABSENT) && random.nextInt(3) == 0;
      picked.add(leftOut ? Slot.ABSENT : choices.get(random.nextInt(choices.size())));
    }
    picked.removeIf(Slot.ABSENT::equals);
    return picked;
  }

  private static String dotted(List<String> words) {
    return words.stream().map(word -> "." + word).collect(Collectors.joining());
  }

  private String operand(Parameter parameter, String mnemonic) {
    String name = parameter.name();
    List<String> parts = parameter.parts().stream().map(part -> operand(part, mnemonic)).toList();
    int count = mnemonic.contains(".v4.") ? 4 : mnemonic.contains(".v2.") ? 2 : 1;
    return switch (parameter.shape()) {
      case ADDRESS, PLACE -> "[" + name + "]";
      case PACK -> "{" + String.join(",", parts) + "}";
      case PAIR -> String.join("|", parts);
      case ELEMENTS, ARRAY ->
          count == 1
              ? name
              : IntStream.range(0, count)
                  .mapToObj(i -> name + i)
                  .collect(Collectors.joining(",", "{", "}"));
      default -> scalar(parameter);
    };
  }

  private String scalar(Parameter parameter) {
    if (parameter.name().equals("literal")) {
      return String.valueOf(random.nextInt(row.opcode().equals("lop3") ? 256 : 16));
    }
    return parameter.name();
  }
}
