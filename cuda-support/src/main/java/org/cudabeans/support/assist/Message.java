package org.cudabeans.support.assist;

import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.stream.JsonReader;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Optional;

/**
 * A message that has arrived. Its result stays text until someone says what to make of it: as a
 * tree, a large file's outline takes megabytes, and the collector stops the IDE to copy them.
 *
 * @param head all members but the result
 */
record Message(JsonObject head, String text) {
  private static final String RESULT = "result";

  static Message parse(String text) throws IOException {
    JsonObject head = new JsonObject();
    JsonReader in = members(text);
    while (in.hasNext()) {
      String name = in.nextName();
      if (name.equals(RESULT)) {
        in.skipValue();
      } else {
        head.add(name, JsonParser.parseReader(in));
      }
    }
    in.endObject();
    return new Message(head, text);
  }

  JsonElement result() {
    return result(JsonElement.class).orElse(JsonNull.INSTANCE);
  }

  <T> Optional<T> result(Class<T> type) {
    try (JsonReader in = members(text)) {
      while (in.hasNext()) {
        if (in.nextName().equals(RESULT)) {
          return Optional.ofNullable(Rpc.GSON.getAdapter(type).read(in));
        }
        in.skipValue();
      }
      return Optional.empty();
    } catch (IOException e) {
      throw new UncheckedIOException("The text was read once before", e);
    }
  }

  private static JsonReader members(String text) throws IOException {
    JsonReader in = new JsonReader(new StringReader(text));
    in.beginObject();
    return in;
  }
}
