package org.cudabeans.emulator;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The containers in which nvcc puts device code into a program. */
class FatBinaryTest {
  /** The magic numbers, each with the version that follows it. */
  private static final long CONTAINER = 0x0010_0001_ba55ed50L;

  private static final long LINK_WRAPPER = 0x00000002_466243b1L;
  private static final int CONTAINER_HEADER_BYTES = 16;
  private static final int ENTRY_HEADER_BYTES = 48;

  @TempDir Path folder;

  @Test
  void theNewestPtxThatTheDeviceRunsIsTaken() throws Exception {
    List<String> flags = new ArrayList<>(List.of("--no-compress"));
    for (int architecture : List.of(75, 86, 90, 80)) {
      flags.add("-gencode=arch=compute_%1$d,code=compute_%1$d".formatted(architecture));
    }
    assertThat(Workbench.run(build(flags, "architecture.cu")))
        .isEqualTo(new Workbench.Outcome(0, "code for 860 on 8.6\n", ""));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      -Xfatbin=-compress-all | -arch=sm_80                         | only compressed PTX
      --no-compress          | -arch=sm_90                         | above the emulator's 8.9
      --no-compress          | -gencode=arch=compute_80,code=sm_80 | only machine code
      """)
  void whatCannotRunIsExplained(String compression, String target, String message)
      throws Exception {
    Workbench.Outcome outcome =
        Workbench.run(build(List.of(compression, target), "architecture.cu"));
    assertThat(outcome.errors()).hasLineCount(1).contains(message, "emu=1");
    assertThat(outcome.status()).isEqualTo(Workbench.GIVE_UP_STATUS);
  }

  /** Damage to the PTX itself is the subject of the compiler's own test. */
  @Test
  void damageIsHarmlessOrAnError() throws Exception {
    Path program =
        build(
            List.of("--no-compress", "-arch=sm_80", "-rdc=true"),
            "units/main.cu",
            "units/other.cu");
    byte[] original = Files.readAllBytes(program);
    List<Integer> places = headerBytes(original);
    Random random = new Random(1);
    int rounds = 400;
    int refused = 0;
    for (int round = 0; round < rounds; round++) {
      byte[] damaged = original.clone();
      for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
        int at = places.get(random.nextInt(places.size()));
        damaged[at] =
            (byte)
                (random.nextBoolean() ? random.nextInt() : damaged[at] ^ (1 << random.nextInt(8)));
      }
      Workbench.Outcome outcome = Workbench.run(Files.write(program, damaged));
      if (outcome.status() == Workbench.GIVE_UP_STATUS) {
        refused++;
        assertThat(outcome.errors()).hasLineCount(1).startsWith("cudabeans: error: ");
      } else {
        assertThat(outcome)
            .as("round %d", round)
            .isEqualTo(new Workbench.Outcome(0, "main.cu has 1\nother.cu has 2\n", ""));
      }
    }
    assertThat(refused).isBetween(rounds / 4, rounds - 1);
  }

  private static List<Integer> headerBytes(byte[] program) {
    ByteBuffer bytes = ByteBuffer.wrap(program).order(ByteOrder.LITTLE_ENDIAN);
    List<Integer> places = new ArrayList<>();
    for (int at = 0; at + Long.BYTES <= program.length; at += Long.BYTES) {
      if (bytes.getLong(at) == LINK_WRAPPER) {
        addRange(places, at, Long.BYTES);
      } else if (bytes.getLong(at) == CONTAINER) {
        addRange(places, at, CONTAINER_HEADER_BYTES);
        int entry = at + CONTAINER_HEADER_BYTES;
        int end = entry + bytes.getInt(at + 8);
        while (entry < end) {
          addRange(places, entry, ENTRY_HEADER_BYTES);
          entry += bytes.getInt(entry + 4) + bytes.getInt(entry + 8);
        }
      }
    }
    return places;
  }

  private static void addRange(List<Integer> places, int start, int count) {
    for (int i = 0; i < count; i++) {
      places.add(start + i);
    }
  }

  private Path build(List<String> flags, String... sources) throws Exception {
    List<String> arguments = new ArrayList<>(flags);
    for (String source : sources) {
      arguments.add(Workbench.PROGRAMS.resolve(source).toString());
    }
    return Workbench.common().nvcc(folder.resolve("program"), arguments);
  }
}
