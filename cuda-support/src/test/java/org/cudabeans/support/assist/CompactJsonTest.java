package org.cudabeans.support.assist;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.google.gson.JsonArray;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CompactJsonTest {
  private static final List<String> LEAVES =
      List.of("null", "true", "false", "0", "-7", "0.25", "9007199254740993", "\"7\"", "\"Ü\\n\"");

  @Test
  void anyTreeIsWrittenBackAsItCameAndNoPartOfItIsAccepted() throws IOException {
    Random random = new Random(5);
    for (int round = 0; round < 1_000; round++) {
      String text = "[" + value(random, 4) + "]";
      assertThat(CompactJson.parse(text)).hasToString(text);
      String cut = text.substring(0, random.nextInt(text.length()));
      assertThatIOException().isThrownBy(() -> CompactJson.parse(cut));
    }
  }

  @Test
  void equalNumbersAreOneObject() throws IOException {
    JsonArray numbers = CompactJson.parse("[300,300]").getAsJsonArray();

    assertThat(numbers.get(0)).isSameAs(numbers.get(1));
  }

  private static String value(Random random, int depth) {
    IntStream members = IntStream.range(0, random.nextInt(4));
    return switch (depth == 0 ? 0 : random.nextInt(3)) {
      case 0 -> LEAVES.get(random.nextInt(LEAVES.size()));
      case 1 ->
          members
              .mapToObj(at -> value(random, depth - 1))
              .collect(Collectors.joining(",", "[", "]"));
      default ->
          members
              .mapToObj(at -> "\"n" + at + "\":" + value(random, depth - 1))
              .collect(Collectors.joining(",", "{", "}"));
    };
  }
}
