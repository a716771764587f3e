package org.cudabeans.support.assist;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OutlineTest {
  @Test
  void groupsHoldEverySymbolInOrderAndCopyNone() {
    JsonArray symbols = new JsonArray();
    for (int line = 0; line < 400; line++) {
      Map<String, Integer> place = Map.of("line", line, "character", 0);
      Map<String, ?> range = Map.of("start", place, "end", place);
      symbols.add(Rpc.object(Map.of("name", "k" + line, "range", range, "selectionRange", range)));
    }

    JsonArray groups = Outline.grouped(symbols);

    assertThat(groups.get(0).getAsJsonObject().get("name").getAsString()).isEqualTo("k0 to k19");
    List<JsonElement> members =
        groups.asList().stream()
            .flatMap(group -> group.getAsJsonObject().getAsJsonArray("children").asList().stream())
            .toList();
    assertThat(members)
        .zipSatisfy(symbols.asList(), (member, symbol) -> assertThat(member).isSameAs(symbol));
  }
}
