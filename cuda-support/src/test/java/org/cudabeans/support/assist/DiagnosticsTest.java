package org.cudabeans.support.assist;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DiagnosticsTest {
  private static final String TEXT = "int a;\n".repeat(1_000);
  private static final int ERROR = 1;
  private static final int WARNING = 2;

  private final JsonArray found = new JsonArray();

  @Test
  void markOverMostOfTheFileShrinksToItsStartAndOneOnAVanishedLineGoes() {
    found.add(diagnostic(ERROR, 3, 5, 0));
    found.add(diagnostic(ERROR, 7, 2_000, 0));
    found.add(diagnostic(ERROR, 1_500, 1_500, 4));

    Diagnostics.fit(found, TEXT);

    assertThat(found).containsExactly(diagnostic(ERROR, 3, 5, 0), diagnostic(ERROR, 7, 7, 1));
  }

  @Test
  void noFloodOfWarningsHidesAnErrorAndTheCutIsAnnounced() {
    IntStream.range(0, 900).forEach(line -> found.add(diagnostic(WARNING, line, line, 3)));
    found.add(diagnostic(ERROR, 950, 950, 3));

    Diagnostics.fit(found, TEXT);

    assertThat(found)
        .hasSize(Diagnostics.MAX_MARKS + 1)
        .startsWith(diagnostic(ERROR, 950, 950, 3), diagnostic(WARNING, 0, 0, 3));
    assertThat(found.get(Diagnostics.MAX_MARKS).toString())
        .contains("more problems than the 100", "\"line\":99");
  }

  private static JsonObject diagnostic(int severity, int first, int last, int endColumn) {
    Map<String, ?> range =
        Map.of(
            "start", Map.of("line", first, "character", 0),
            "end", Map.of("line", last, "character", endColumn));
    return Rpc.object(Map.of("range", range, "severity", severity, "message", "Something"));
  }
}
