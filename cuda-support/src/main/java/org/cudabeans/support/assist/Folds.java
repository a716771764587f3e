package org.cudabeans.support.assist;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.Comparator;

/**
 * Bounds a file's folds. When a key overtakes their answer, NetBeans makes every later fold anew on
 * the event thread, and with many thousands typing stutters.
 */
final class Folds {
  static final int MAX_FOLDS = 3_000;

  private Folds() {}

  static JsonArray longest(JsonArray ranges) {
    JsonArray kept = new JsonArray();
    ranges.asList().stream()
        .sorted(Comparator.comparingInt(Folds::lines).reversed())
        .limit(MAX_FOLDS)
        .forEach(kept::add);
    return kept;
  }

  private static int lines(JsonElement range) {
    JsonObject ends = range.getAsJsonObject();
    return ends.get("endLine").getAsInt() - ends.get("startLine").getAsInt();
  }
}
