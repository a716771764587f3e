package org.cudabeans.support.assist;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.cudabeans.toolchain.editor.BlindSpots;
import org.openide.util.NbBundle.Messages;

/** Fits clangd's diagnostics to NetBeans. */
final class Diagnostics {
  /** NetBeans visits every line of a mark at each key, and an open comment's covers the file. */
  private static final int MAX_LINES = 50;

  /** It sets marks on the event thread, and thousands take it half a second. */
  static final int MAX_MARKS = 100;

  private static final int WARNING = 2;

  private Diagnostics() {}

  static void fit(JsonArray diagnostics, String text) {
    long lines = text.chars().filter(character -> character == '\n').count() + 1;
    diagnostics.forEach(Diagnostics::shorten);
    // The text may be newer than the diagnostics, and the client fails on a line that is gone.
    diagnostics.asList().removeIf(found -> line(range(found), "end") >= lines);
    BlindSpots.correct(diagnostics, text);
    if (diagnostics.size() > MAX_MARKS) {
      keepTheWorst(diagnostics.asList());
    }
  }

  @Messages({
    "# {0} - count",
    "TooManyMarks=This file has more problems than the {0} that are marked."
  })
  private static void keepTheWorst(List<JsonElement> diagnostics) {
    List<JsonElement> worstFirst =
        diagnostics.stream()
            .sorted(
                Comparator.comparingInt(
                    found -> found.getAsJsonObject().get("severity").getAsInt()))
            .toList();
    diagnostics.clear();
    diagnostics.addAll(worstFirst.subList(0, MAX_MARKS));
    diagnostics.add(
        Rpc.object(
            Map.of(
                "range", range(worstFirst.get(MAX_MARKS)),
                "severity", WARNING,
                "message", Bundle.TooManyMarks(MAX_MARKS))));
  }

  private static void shorten(JsonElement diagnostic) {
    JsonObject range = range(diagnostic);
    if (line(range, "end") - line(range, "start") > MAX_LINES) {
      JsonObject end = range.getAsJsonObject("start").deepCopy();
      end.addProperty("character", end.get("character").getAsInt() + 1);
      range.add("end", end);
    }
  }

  private static JsonObject range(JsonElement diagnostic) {
    return diagnostic.getAsJsonObject().getAsJsonObject("range");
  }

  private static int line(JsonObject range, String side) {
    return range.getAsJsonObject(side).get("line").getAsInt();
  }
}
