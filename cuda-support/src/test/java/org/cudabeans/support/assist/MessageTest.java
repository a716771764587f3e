package org.cudabeans.support.assist;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonNull;
import com.google.gson.JsonParseException;
import com.google.gson.JsonPrimitive;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MessageTest {
  private static final List<String> LEAVES =
      List.of("null", "true", "0", "-7", "0.25", "9007199254740993", "\"result\"", "\"Ü\\n\"");

  /** As it arrives after a trip through bytes. */
  static Message answer(Object result) throws IOException {
    byte[] frame = Rpc.encode(Rpc.response(new JsonPrimitive(1), "result", result));
    return Rpc.read(new ByteArrayInputStream(frame));
  }

  @Test
  void anyResultIsFoundAmongTheOtherMembersAndNoCutMessageIsAccepted() throws IOException {
    Random random = new Random(5);
    for (int round = 0; round < 1_000; round++) {
      String before = "{\"error\":{\"result\":" + value(random, 2) + "},";
      String result = value(random, 4);
      String text = before + "\"result\":" + result + ",\"id\":7}";

      Message message = Message.parse(text);

      assertThat(message.result()).hasToString(result);
      assertThat(message.head()).hasToString(before + "\"id\":7}");
      String cut = text.substring(0, random.nextInt(text.length()));
      assertThatThrownBy(() -> Message.parse(cut))
          .isInstanceOfAny(IOException.class, JsonParseException.class);
    }
  }

  @Test
  void nullResultIsWrittenAndComesLast() throws IOException {
    assertThat(answer(JsonNull.INSTANCE).text()).endsWith("\"result\":null}");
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
