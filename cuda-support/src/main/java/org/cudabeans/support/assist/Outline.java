package org.cudabeans.support.assist;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.List;
import java.util.Map;

/**
 * Sorts a long list of a file's symbols into groups. The breadcrumbs bar makes a node of every
 * sibling at every move of the caret, and with thousands the garbage makes typing stutter.
 */
final class Outline {
  private static final int MAX_SIBLINGS = 200;
  private static final int PACKAGE_KIND = 4;

  private Outline() {}

  static JsonArray grouped(JsonArray symbols) {
    for (JsonElement symbol : symbols) {
      if (symbol.getAsJsonObject().get("children") instanceof JsonArray children) {
        symbol.getAsJsonObject().add("children", grouped(children));
      }
    }
    if (symbols.size() <= MAX_SIBLINGS) {
      return symbols;
    }
    int size = (int) Math.sqrt(symbols.size());
    JsonArray groups = new JsonArray();
    for (int start = 0; start < symbols.size(); start += size) {
      groups.add(group(symbols.asList().subList(start, Math.min(start + size, symbols.size()))));
    }
    return groups;
  }

  private static JsonObject group(List<JsonElement> members) {
    JsonObject first = members.get(0).getAsJsonObject();
    JsonObject last = members.get(members.size() - 1).getAsJsonObject();
    Map<String, JsonElement> range =
        Map.of(
            "start", first.getAsJsonObject("range").get("start"),
            "end", last.getAsJsonObject("range").get("end"));
    JsonObject group =
        Rpc.object(
            Map.of(
                "name",
                first.get("name").getAsString() + " to " + last.get("name").getAsString(),
                "kind",
                PACKAGE_KIND,
                "range",
                range,
                "selectionRange",
                first.get("selectionRange")));
    // Added afterwards, or they would all be copied.
    JsonArray children = new JsonArray();
    members.forEach(children::add);
    group.add("children", children);
    return group;
  }
}
