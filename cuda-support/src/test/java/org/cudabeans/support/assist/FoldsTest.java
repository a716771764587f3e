package org.cudabeans.support.assist;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FoldsTest {
  @Test
  void anOrdinaryFileKeepsEveryFold() {
    JsonArray ranges = new JsonArray();
    ranges.add(range(2, 3));
    ranges.add(range(0, 9));

    assertThat(Folds.longest(ranges)).containsExactlyInAnyOrderElementsOf(ranges);
  }

  @Test
  void hugeFileKeepsItsFunctionsBeforeTheirShortBlocks() {
    JsonArray ranges = new JsonArray();
    JsonArray functions = new JsonArray();
    for (int line = 0; line < Folds.MAX_FOLDS * 10; line += 10) {
      functions.add(range(line, line + 9));
      ranges.add(range(line + 2, line + 4));
      ranges.add(range(line, line + 9));
    }

    assertThat(Folds.longest(ranges)).isEqualTo(functions);
  }

  private static JsonElement range(int first, int last) {
    return Rpc.object(Map.of("startLine", first, "endLine", last));
  }
}
