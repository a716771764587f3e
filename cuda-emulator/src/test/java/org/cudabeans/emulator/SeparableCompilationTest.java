package org.cudabeans.emulator;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Programs whose device code is linked from several units by the real nvlink. */
class SeparableCompilationTest {
  private static final Path SOURCES = Workbench.PROGRAMS.resolve("linked");

  /** Worked out from the source. */
  private static final String OUTPUT =
      """
      main.cu has 3
      ticket 100
      library.cu has 2
      ticket 1101
      operation 13
      operation 12
      operation 20
      same pointer 1
      area 9, even 0
      library's ticket 2102
      shared 13 22
      counter 9, tickets 103, total 117
      """;

  @TempDir static Path folder;
  private static String runtime;
  private static String main;
  private static String library;

  @BeforeAll
  static void compile() throws Exception {
    runtime = Workbench.common().library.toString();
    main = nvcc("main.o", "-dc", source("main.cu"));
    library = nvcc("library.o", "-dc", source("library.cu"));
  }

  @Test
  void namesResolveAcrossUnits() throws Exception {
    assertThat(Workbench.run(link(main, library))).isEqualTo(new Workbench.Outcome(0, OUTPUT, ""));
  }

  @Test
  void inDebugAndFaultsNameTheirOwnUnit() throws Exception {
    Path program = link("-G", "-rdc=true", source("library.cu"), source("main.cu"));
    assertThat(Workbench.run(program)).isEqualTo(new Workbench.Outcome(0, OUTPUT, ""));
    Workbench.Outcome assertion = Workbench.run(program, "0");
    assertThat(assertion.errors()).startsWith(placeOf("library.cu", "assert(value"));
    assertThat(assertion.out()).isEqualTo("error 710\n");
    assertThat(Workbench.run(program, "1").errors())
        .startsWith(placeOf("main.cu", "nullptr") + " error: kernel check, block");
  }

  @Test
  void fromAStaticLibraryLinkedByTheHostCompiler() throws Exception {
    String archive = nvcc("library.a", "-lib", library);
    String deviceLink = nvcc("link.o", "-dlink", main, archive);
    Path program = folder.resolve("by-g++");
    Workbench.succeed(List.of("g++", "-o", program.toString(), main, deviceLink, archive, runtime));
    assertThat(Workbench.run(program)).isEqualTo(new Workbench.Outcome(0, OUTPUT, ""));
  }

  @Test
  void deviceLinksInOneProcessStayApart() throws Exception {
    String plugin =
        nvcc(
            "plugin.so",
            "-shared",
            "-rdc=true",
            "-Xcompiler=-fPIC,-fvisibility=hidden",
            source("plugin.cu"));
    assertThat(Workbench.run(link("-rdc=true", source("loader.cu"), library, "-ldl"), plugin).out())
        .isEqualTo("loader.cu has 10\nplugin.cu has 101\nloader.cu has 12\nplugin.cu has 101\n");
  }

  @Test
  void aChangeInAnotherUnitReachesACachedKernel() throws Exception {
    assertThat(Workbench.run(link(main, library)).out()).contains("operation 20");
    Path changed =
        Files.writeString(
            folder.resolve("library.cu"),
            Files.readString(SOURCES.resolve("library.cu")).replace("2 * value", "3 * value"));
    String rebuilt = nvcc("changed.o", "-dc", "-I" + SOURCES, changed.toString());
    assertThat(Workbench.run(link(main, rebuilt)).out())
        .isEqualTo(OUTPUT.replace("operation 20", "operation 30"));
  }

  @Test
  void aUnitWithoutPtxIsNotLeftOut() throws Exception {
    String machineCode = folder.resolve("machine.o").toString();
    Workbench.succeed(
        List.of(
            "nvcc",
            "-gencode=arch=compute_80,code=sm_80",
            "-dc",
            source("library.cu"),
            "-o",
            machineCode));
    Workbench.Outcome outcome = Workbench.run(link(main, machineCode));
    assertThat(outcome.errors()).contains("one of the program's files holds only machine code");
    assertThat(outcome.status()).isEqualTo(Workbench.GIVE_UP_STATUS);
  }

  private static Path link(String... inputs) throws Exception {
    return Path.of(nvcc("program", inputs));
  }

  private static String nvcc(String output, String... arguments) throws Exception {
    List<String> all = new ArrayList<>(List.of("--no-compress", "-arch=sm_80", "-lineinfo"));
    all.addAll(List.of(arguments));
    return Workbench.common().nvcc(folder.resolve(output), all).toString();
  }

  private static String source(String name) {
    return SOURCES.resolve(name).toString();
  }

  private static String placeOf(String name, String text) throws Exception {
    long linesBefore =
        Files.readAllLines(SOURCES.resolve(name)).stream()
            .takeWhile(line -> !line.contains(text))
            .count();
    return source(name) + ":" + (linesBefore + 1) + ":";
  }
}
