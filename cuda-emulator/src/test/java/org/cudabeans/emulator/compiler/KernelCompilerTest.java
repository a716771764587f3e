package org.cudabeans.emulator.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.cudabeans.emulator.isa.InstructionTable;
import org.cudabeans.emulator.ptx.PtxException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KernelCompilerTest {
  private static final InstructionTable TABLE = new InstructionTable();

  private static String kernelWith(String body) {
    return ".version 8.0\n.target sm_80\n.entry k() {\n.reg .b32 %r<4>; .reg .b64 %rd<4>; .reg .pred p;\n"
        + body
        + "\n}\n";
  }

  private static String compile(String ptx) {
    return new KernelCompiler(List.of(ptx), TABLE).compile("k", false);
  }

  private static String sample() throws IOException {
    return Files.readString(Path.of("src/test/resources/sample.ptx"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "add.sat.u32 %r1,%r2,%r3",
        "add.ftz.s32 %r1,%r2,%r3",
        "add.rn.rz.f32 %r1,%r2,%r3",
        "mul.s32 %r1,%r2,%r3",
        "add.s32 %r1,%r2",
        "add.ftz.f64 %rd1,%rd2,%rd3",
        "add.bf16x2 %r1,%r2,%r3",
        "min.relu.s32 %r1,%r2,%r3",
        "cvt.rn.tf32.f32 %r1,%r2",
        "add.u32 %r1,%r2.b0,%r3",
        "add.u32 %r1,-%r2,%r3",
        "vadd4.u32.u32.u32 %r1,%r2.b3218,%r3,%r0",
        "vmad.u32.u32.u32 %r1,-%r2,%r3,-%r0",
        "cvt.f32.s32 %r1,%r2",
        "ld.shared::cluster.u32 %r1,[%rd1]",
        "ld.v4.u32 {%r1,%r2},[%rd1]",
        "wgmma.fence.sync.aligned "
      })
  void whatNoRowMatchesIsRefusedByName(String instruction) {
    assertThatThrownBy(() -> compile(kernelWith(instruction + ";")))
        .isInstanceOfSatisfying(Refusal.class, e -> assertThat(e.location()).hasToString("PTX:5"))
        .hasMessage("the instruction " + instruction.split(" ", -1)[0] + " is not supported");
  }

  @ParameterizedTest
  @ValueSource(strings = {"v.z", "v.q", "%r1.y", "tall"})
  void aComponentThatIsNotThereIsRefused(String name) {
    String body = ".reg .v2 .b32 v; .reg .v8 .b32 tall; mov.b32 %r1, " + name + ";";
    assertThatThrownBy(() -> compile(kernelWith(body)))
        .isInstanceOf(Refusal.class)
        .hasMessageStartingWith(name + " is not defined");
  }

  /** The instruction vectors leave it out, since ptxas has it only from CUDA 13.1 on. */
  @Test
  void localMemoryMayBeVolatile() {
    assertThat(compile(kernelWith("ld.volatile.local.u32 %r1, [%rd1];"))).contains(".suspends = 1");
  }

  @Test
  void functionsThatTheKernelCannotReachAreLeftAlone() {
    assertThat(compile(kernelWith("ret;") + ".func other() { unheard.of %r1; }"))
        .doesNotContain("function1");
  }

  @Test
  void onlyKernelsThatMayWaitNeedStacks() {
    String sum = "atom.global.add.u32 %r1, [%rd1], 1;";
    assertThat(compile(kernelWith(sum))).contains(".suspends = 0");
    assertThat(compile(kernelWith(sum + "setp.eq.u32 p, %r1, 0;"))).contains(".suspends = 1");
  }

  @Test
  void aFileNameStaysText() {
    String ptx = kernelWith(".loc 1 7 0\nret;") + ".file 1 \"a\\\"\\n??/\\\\\\303\\234.cu\"";
    assertThat(compile(ptx)).contains("#line 7 \"a\\042\\012\\077\\077/\\134\\303\\234.cu\"\n");
  }

  @Test
  void lineEndsMakeNoDifference() throws IOException {
    assertThat(compile(sample().replace("\n", "\r\n"))).isEqualTo(compile(sample()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      mov.u32 %r1, 09;         | '09' is not a number
      mov.u32 %r1, 1/0;        | divided by zero
      mov.u32 %r1 %r2;         | expected ';' but found '%r2'
      a: a: ret;               | defined twice
      .local .b8 a[600000];    | a GPU allows 524288
      .local .align 3 .b8 a;   | not a power of two
      .reg .u7 a;              | is not a type
      """)
  void errorsGiveTheLine(String body, String message) {
    assertThatThrownBy(() -> compile(kernelWith(body)))
        .isInstanceOf(PtxException.class)
        .hasMessageStartingWith("line 5 of the PTX: ")
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @ValueSource(strings = {"{", "[", "(", "-", "1?"})
  void deepNestingIsRefused(String opener) {
    for (String start : List.of("", "mov.u32 %r1, ")) {
      assertThatThrownBy(() -> compile(kernelWith(start + opener.repeat(100_000))))
          .isInstanceOf(PtxException.class);
    }
  }

  @Test
  void damagedPtxCompilesOrIsRefused() throws IOException {
    List<String> tokens =
        Pattern.compile("[.%]?[\\w$]+|\\s+|.")
            .matcher(sample())
            .results()
            .map(match -> match.group())
            .toList();
    Random random = new Random(1);
    int refused = 0;
    int rounds = 8000;
    for (int round = 0; round < rounds; round++) {
      String ptx = damage(tokens, random);
      try {
        KernelCompiler compiler = new KernelCompiler(List.of(ptx), TABLE);
        compiler.variableImage();
        compiler.compile("k", false);
      } catch (PtxException | Refusal e) {
        refused++;
      } catch (RuntimeException e) {
        throw new AssertionError(ptx, e);
      }
    }
    assertThat(refused).isBetween(rounds / 2, rounds - 1);
  }

  private static String damage(List<String> original, Random random) {
    List<String> tokens = new ArrayList<>(original);
    for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
      int at = random.nextInt(tokens.size());
      String other = original.get(random.nextInt(original.size()));
      switch (random.nextInt(6)) {
        case 0 -> tokens.remove(at);
        case 1 -> tokens.add(at, other);
        case 2 -> tokens.set(at, Character.toString(random.nextInt(256)));
        case 3 -> tokens.set(at, Long.toUnsignedString(random.nextLong() >>> random.nextInt(64)));
        case 4 ->
            tokens.subList(at + 1, Math.min(tokens.size(), at + 1 + random.nextInt(500))).clear();
        default -> tokens.set(at, other);
      }
    }
    return String.join("", tokens);
  }

  @Test
  void generatedCodeAndDeviceHeadersAreCleanC(@TempDir Path folder) throws Exception {
    Path file = Files.writeString(folder.resolve("kernel.c"), compile(sample()));
    Process gcc =
        new ProcessBuilder(
                "g++",
                "-x",
                "c",
                "-std=gnu11",
                "-fsyntax-only",
                "-Wall",
                "-Wextra",
                "-Werror",
                "-Wno-unused",
                "-Wno-unused-parameter",
                file.toString())
            .redirectErrorStream(true)
            .start();
    assertThat(gcc.getInputStream()).hasContent("");
    assertThat(gcc.waitFor()).isZero();
  }
}
