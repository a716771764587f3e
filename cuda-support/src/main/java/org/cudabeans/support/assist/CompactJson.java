package org.cudabeans.support.assist;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import com.google.gson.stream.JsonReader;
import java.io.IOException;
import java.io.StringReader;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;

/**
 * Reads a tree in which equal names and numbers are one object. A large file's outline consists of
 * little else, and the collector stops the IDE for as long as it takes to copy that tree.
 */
final class CompactJson {
  private final Map<String, String> names = new HashMap<>();
  private final Map<String, JsonPrimitive> numbers = new HashMap<>();
  private final JsonReader in;

  private CompactJson(String text) {
    in = new JsonReader(new StringReader(text));
  }

  static JsonElement parse(String text) throws IOException {
    return new CompactJson(text).value();
  }

  private JsonElement value() throws IOException {
    return switch (in.peek()) {
      case BEGIN_OBJECT -> object();
      case BEGIN_ARRAY -> array();
      case NUMBER ->
          numbers.computeIfAbsent(
              in.nextString(), digits -> new JsonPrimitive(new BigDecimal(digits)));
      case STRING -> new JsonPrimitive(in.nextString());
      case BOOLEAN -> new JsonPrimitive(in.nextBoolean());
      default -> {
        in.nextNull();
        yield JsonNull.INSTANCE;
      }
    };
  }

  private JsonObject object() throws IOException {
    JsonObject object = new JsonObject();
    in.beginObject();
    while (in.hasNext()) {
      object.add(names.computeIfAbsent(in.nextName(), name -> name), value());
    }
    in.endObject();
    return object;
  }

  private JsonArray array() throws IOException {
    JsonArray array = new JsonArray();
    in.beginArray();
    while (in.hasNext()) {
      array.add(value());
    }
    in.endArray();
    return array;
  }
}
