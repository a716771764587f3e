package org.cudabeans.emulator.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.Stream;
import org.cudabeans.emulator.isa.InstructionTable;
import org.cudabeans.emulator.ptx.PtxModule;
import org.cudabeans.emulator.ptx.Variable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules of linkage that CUDA C++ rarely reaches, or that nvlink would enforce first. */
class LinkerTest {
  private static Linkage link(String... units) {
    return Linker.link(
        Stream.of(units).map(unit -> PtxModule.parse(".version 8.0\n" + unit)).toList());
  }

  @ParameterizedTest
  @CsvSource({
    ".weak, 1, .weak, 2, 1",
    ".weak, 1, .visible, 2, 2",
    ".visible, 1, .weak, 2, 1",
    ".common, 1, .common, 2, 2",
    ".common, 2, .common, 1, 2",
    ".common, 2, .visible, 1, 1",
    ".extern, 1, .weak, 2, 2"
  })
  void oneDefinitionServesAllUnits(
      String first, int firstBytes, String second, int secondBytes, long chosenBytes) {
    Linkage linkage =
        link(
            first + " .global .b8 x[" + firstBytes + "]; .entry a() {}",
            second + " .global .b8 x[" + secondBytes + "]; .entry b() {}");
    assertThat(linkage.deviceVariables().values())
        .extracting(Variable::bytes)
        .containsExactly(chosenBytes);
    for (String kernel : List.of("a", "b")) {
      assertThat(linkage.unitOf(kernel).variables().get("x"))
          .isSameAs(linkage.deviceVariables().get("x"));
    }
  }

  @Test
  void aPrivateNameHidesNothingFromOtherUnits() {
    Linkage linkage = link(".global .b8 x[1]; .entry a() {}", ".visible .global .b8 x[2];");
    assertThat(linkage.unitOf("a").variables().get("x").bytes()).isEqualTo(1);
    assertThat(linkage.deviceVariables().get("x").bytes()).isEqualTo(2);
  }

  @Test
  void anAliasLeadsToItsBodyInItsOwnUnit() {
    Linkage linkage =
        link(
            ".extern .func f(); .func g() {} .entry k() { call f; }",
            ".func g(); .visible .func f(); .alias f, g; .func g() { trap; }");
    assertThat(
            Reachability.decode(linkage, new InstructionTable(), "k").routines().get("f").steps())
        .hasSize(1);
  }

  @Test
  void twoDefinitionsAreRefused() {
    assertThatThrownBy(() -> link(".visible .func f() {}", ".visible .func f() {}"))
        .hasMessage("f is defined in two files");
  }

  @Test
  void anotherUnitsPrivateFunctionIsNotFound() {
    Linkage linkage = link(".func f() {}", ".extern .func f(); .entry k() { call f; }");
    assertThatThrownBy(() -> Reachability.decode(linkage, new InstructionTable(), "k"))
        .hasMessageContaining("function f is not defined");
  }
}
