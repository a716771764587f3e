package org.cudabeans.support.assist;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cudabeans.support.assist.MessageTest.answer;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ProposalsTest {
  @Test
  void commentStaysTextAndWhatOnlyClangHasGoes() throws IOException {
    List<?> items =
        List.of(documented("plaintext", "If a <b>\nthen"), Map.of("label", "__fetch_builtin_x"));

    assertThat(Proposals.of(answer(Map.of("items", items))))
        .isEqualTo(
            Rpc.object(Map.of("items", List.of(documented("html", "If a &lt;b&gt;<br>then")))));
  }

  private static Map<String, ?> documented(String kind, String text) {
    return Map.of("label", "scaled", "documentation", Map.of("kind", kind, "value", text));
  }
}
