package org.cudabeans.support.assist;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.Map;

/** Fits clangd's completion proposals to CUDA and to NetBeans. */
final class Proposals {
  /** clang makes threadIdx.x of a function, which nvcc does not have. */
  private static final String CLANG_ONLY = "__fetch_builtin_";

  private Proposals() {}

  static JsonElement of(Message answer) {
    JsonElement result = answer.result();
    if (result instanceof JsonObject list && list.get("items") instanceof JsonArray items) {
      items
          .asList()
          .removeIf(item -> item.getAsJsonObject().get("label").toString().contains(CLANG_ONLY));
      items.forEach(item -> documentInHtml(item.getAsJsonObject()));
    }
    return result;
  }

  /** The client reads plain text as markup, and loads a Markdown parser on the event thread. */
  private static void documentInHtml(JsonObject item) {
    if (item.get("documentation") instanceof JsonObject plain) {
      String html = Html.escape(plain.get("value").getAsString()).replace("\n", "<br>");
      item.add("documentation", Rpc.object(Map.of("kind", "html", "value", html)));
    }
  }
}
