package org.cudabeans.emulator.isa;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.cudabeans.emulator.Workbench;
import org.cudabeans.emulator.ptx.Function;
import org.cudabeans.emulator.ptx.Operand;
import org.cudabeans.emulator.ptx.PtxModule;
import org.cudabeans.emulator.ptx.Statement;
import org.cudabeans.emulator.ptx.Statement.Instruction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The table holds nothing that has not been compared with a real GPU. */
class TableCoverageTest {
  private static final Path PROGRAMS = Path.of("src/test/resources/programs");

  @Test
  void theVectorsMakeEveryChoiceOfTheirRows() throws IOException {
    IdentityHashMap<Row, Set<Specimen.Choice>> recorded = new IdentityHashMap<>();
    for (Specimen specimen : Vectors.recorded().specimens()) {
      recorded.computeIfAbsent(specimen.row(), row -> new HashSet<>()).addAll(specimen.choices());
    }
    List<String> unrecorded = new ArrayList<>();
    for (Row row : Specimens.rows()) {
      List<Specimen> specimens = Specimens.covering(row, 0);
      assertThat(specimens).as("forms of %s", Specimen.signature(row)).isNotEmpty();
      specimens.stream()
          .filter(specimen -> !recorded.getOrDefault(row, Set.of()).containsAll(specimen.choices()))
          .forEach(specimen -> unrecorded.add(specimen.text()));
    }
    assertThat(unrecorded).as("forms without vectors; " + Vectors.RECORD_AGAIN).isEmpty();
  }

  @Test
  @Tag("slow")
  void ptxasAcceptsTheFormsOfThoseRows(@TempDir Path folder) throws Exception {
    // After the return they are checked, but not translated.
    List<String> lines =
        new ArrayList<>(
            List.of(".version 8.8", ".target sm_89", ".address_size 64", ".entry k() { ret;"));
    for (Row row : Specimens.rows()) {
      Specimens.many(row).forEach(specimen -> lines.add(new Probe(specimen, "k", 0).bare()));
    }
    lines.add("}");
    String ptx = Files.write(folder.resolve("forms.ptx"), lines).toString();
    Workbench.succeed(List.of("nvcc", "-cubin", "-arch=sm_89", ptx, "-o", ptx + ".cubin"));
  }

  @Test
  @Tag("slow")
  void everyOtherRowIsInAProgramWithRecordedOutput(@TempDir Path folder) throws Exception {
    List<Row> rows = new ArrayList<>(Specimen.allRows());
    rows.removeAll(Specimens.rows());
    List<String> specials = new ArrayList<>(Specimen.TABLE.specialNames());
    for (Path source : recordedPrograms()) {
      for (Instruction instruction : instructionsOf(source, folder.resolve("program.ptx"))) {
        Specimen.rowOf(instruction).ifPresent(rows::remove);
        for (Operand operand : instruction.operands()) {
          if (operand instanceof Operand.Name name) {
            specials.remove(name.text());
          }
        }
      }
    }
    assertThat(Stream.concat(rows.stream().map(Specimen::signature), specials.stream()))
        .as("rows that no program with a .expected uses")
        .isEmpty();
  }

  private static List<Path> recordedPrograms() throws IOException {
    try (Stream<Path> files = Files.walk(PROGRAMS)) {
      Stream<Path> withOutput =
          files
              .map(Path::toString)
              .filter(name -> name.endsWith(".expected"))
              .map(name -> Path.of(name.replace(".expected", ".cu")));
      // FaultsTest holds a GPU's error codes for this one.
      return Stream.concat(withOutput, Stream.of(PROGRAMS.resolve("faults.cu"))).toList();
    }
  }

  private static List<Instruction> instructionsOf(Path source, Path ptx) throws Exception {
    String command = "nvcc -std=c++17 --extended-lambda -rdc=true -arch=compute_89 -ptx -o";
    Workbench.succeed(
        Stream.concat(Stream.of(command.split(" ")), Stream.of(ptx.toString(), source.toString()))
            .toList());
    PtxModule module = PtxModule.parse(Files.readString(ptx, StandardCharsets.ISO_8859_1));
    return module.functions().values().stream()
        .map(Function::body)
        .flatMap(TableCoverageTest::flatten)
        .toList();
  }

  private static Stream<Instruction> flatten(Statement statement) {
    if (statement instanceof Statement.Block block) {
      return block.statements().stream().flatMap(TableCoverageTest::flatten);
    }
    return statement instanceof Instruction instruction ? Stream.of(instruction) : Stream.empty();
  }
}
