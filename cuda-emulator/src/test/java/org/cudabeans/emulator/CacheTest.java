package org.cudabeans.emulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The runtime and its kernel cache, from a jar, in a folder with a space and an accent. */
class CacheTest {
  @TempDir static Path temporary;
  private static Path folder;
  private static List<String> javaCommand;
  private static Workbench workbench;
  private static Path program;
  private static Path kernels;

  @BeforeAll
  static void build() throws Exception {
    folder = Files.createDirectories(temporary.resolve("my projects/Übung 1"));
    String jar = folder.resolve("emulator.jar").toString();
    ToolProvider.findFirst("jar")
        .orElseThrow()
        .run(System.out, System.err, "cf", jar, "-C", "target/classes", "org");
    javaCommand = List.of(Workbench.JAVA.get(0), "-cp", jar);
    workbench = new Workbench(folder, javaCommand);
    Path source =
        Files.copy(Workbench.PROGRAMS.resolve("device_symbols.cu"), folder.resolve("größe.cu"));
    program = workbench.build(Workbench.Mode.RELEASE, source.toString());
    kernels = folder.resolve("cache/kernels");
  }

  @BeforeEach
  void emptyTheCache() throws Exception {
    useJava(javaCommand);
    for (Path entry : entries()) {
      Files.delete(entry);
    }
  }

  @Test
  void aWarmRunNeedsNoJava() throws Exception {
    passes(Map.of("LC_ALL", "C"));
    useJava(List.of(folder.resolve("gone/java").toString()));
    passes(Map.of());
  }

  @Test
  void aColdRunSaysThatJavaIsGone() throws Exception {
    useJava(List.of(folder.resolve("gone/java").toString()));
    fails("gone/java, which cannot be started");
    useJava(List.of(Workbench.JAVA.get(0), "-cp", folder.resolve("gone.jar").toString()));
    fails("if CudaBeans was moved or updated, build the program again");
  }

  @Test
  void damagedEntriesAreReplaced() throws Exception {
    passes(Map.of());
    assertThat(entries()).hasSize(3);
    for (Path entry : entries()) {
      byte[] bytes = Files.readAllBytes(entry);
      bytes[bytes.length / 8] ^= 1;
      Files.write(entry, bytes);
    }
    passes(Map.of());
    for (Path entry : entries()) {
      Files.write(entry, Arrays.copyOf(Files.readAllBytes(entry), 20));
    }
    passes(Map.of());
  }

  @Test
  void runsAtOnceAndKilledRunsDoNoHarm() throws Exception {
    List<Process> runs = new ArrayList<>();
    for (int i = 0; i < 5; i++) {
      runs.add(new ProcessBuilder(program.toString()).start());
    }
    for (Process victim : runs.subList(0, 2)) {
      Thread.sleep(150);
      victim.destroyForcibly().waitFor();
    }
    for (Process survivor : runs.subList(2, 5)) {
      assertThat(survivor.getInputStream()).hasContent(Workbench.expected("device_symbols"));
      assertThat(survivor.waitFor()).isZero();
    }
    passes(Map.of());
  }

  /** A limit on the size of files fails a write half way, as a full disk does. */
  @Test
  void aFullDiskIsNamedAndDoesNoHarm() throws Exception {
    String limited = "trap '' XFSZ; ulimit -f 4; exec \"$0\"";
    Workbench.Outcome outcome =
        Workbench.run(Map.of(), List.of("sh", "-c", limited, program.toString()));
    assertThat(outcome.errors()).hasLineCount(1).containsAnyOf("File too large", "File size limit");
    assertThat(outcome.status()).isEqualTo(Workbench.GIVE_UP_STATUS);
    assertThat(entries()).noneMatch(entry -> entry.toString().endsWith(".draft"));
    passes(Map.of());
  }

  @Test
  void theCacheIsPrivateAndBounded() throws Exception {
    Path old = Files.write(Files.createDirectories(kernels).resolve("old.so"), new byte[2 << 20]);
    Files.setLastModifiedTime(old, FileTime.fromMillis(0));
    passes(Map.of("CUDABEANS_CACHE_MB", "1"));
    assertThat(entries()).hasSize(3).doesNotContain(old);
    assertThat(Files.getPosixFilePermissions(kernels.getParent()))
        .isEqualTo(PosixFilePermissions.fromString("rwx------"));
  }

  @Test
  void eachPassCanBeDumped() throws Exception {
    Path dump = folder.resolve("dump");
    passes(Map.of("CUDABEANS_DUMP", dump.toString()));
    assertThat(Files.readString(dump.resolve("_Z6finishv.1.decoded")))
        .contains("CALL vprintf", "größe.cu:");
    assertThat(Files.readString(dump.resolve("_Z6finishv.3.c"))).contains("cb_this_kernel");
  }

  @Test
  void missingToolsAreNamed() throws Exception {
    RuntimeRequest noHeaders =
        new RuntimeRequest(List.of(folder), Workbench.hostCompiler(), folder, javaCommand);
    assertThatThrownBy(() -> EmulatorRuntime.library(noHeaders, message -> {}))
        .isInstanceOf(EmulatorException.class)
        .hasMessageContaining("cuda_runtime_api.h");
    RuntimeRequest noCompiler =
        new RuntimeRequest(
            List.of(Workbench.includeFolder()), folder.resolve("g++"), folder, javaCommand);
    assertThatThrownBy(() -> EmulatorRuntime.library(noCompiler, message -> {}))
        .isInstanceOf(EmulatorException.class)
        .hasMessageContaining("install g++");
  }

  private static void useJava(List<String> command) throws Exception {
    List<String> progress = new ArrayList<>();
    assertThat(EmulatorRuntime.library(workbench.request(command), progress::add))
        .isEqualTo(workbench.library);
    assertThat(progress).isEmpty();
  }

  private static void passes(Map<String, String> environment) throws Exception {
    assertThat(Workbench.run(environment, List.of(program.toString())))
        .isEqualTo(new Workbench.Outcome(0, Workbench.expected("device_symbols"), ""));
  }

  private static void fails(String message) throws Exception {
    Workbench.Outcome outcome = Workbench.run(program);
    assertThat(outcome.errors()).hasLineCount(1).contains(message);
    assertThat(outcome.status()).isEqualTo(Workbench.GIVE_UP_STATUS);
  }

  private static List<Path> entries() throws IOException {
    try (Stream<Path> files = Files.exists(kernels) ? Files.list(kernels) : Stream.of()) {
      return files.toList();
    }
  }
}
