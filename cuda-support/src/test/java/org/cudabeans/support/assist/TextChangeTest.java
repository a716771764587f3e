package org.cudabeans.support.assist;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TextChangeTest {
  private static final List<String> PIECES = List.of("a", "b", "\n", "\n", "😀", "😁");

  @Test
  void changeTurnsAnyTextIntoAnyOther() {
    Random random = new Random(5);
    for (int round = 0; round < 5_000; round++) {
      String head = text(random);
      String tail = text(random);
      String before = head + text(random) + tail;
      String after = head + text(random) + tail;
      JsonObject change = Rpc.object(TextChange.between(before, after));
      String inserted = change.get("text").getAsString();
      assertThat(
              before.substring(0, offset(before, change, "start"))
                  + inserted
                  + before.substring(offset(before, change, "end")))
          .isEqualTo(after);
      assertThat(inserted.codePoints()).noneMatch(code -> code >= 0xD800 && code <= 0xDFFF);
    }
  }

  @Test
  void onlyTheEditedLineIsSent() {
    assertThat(TextChange.between("a\nb\nc\n", "a\nbx\nc\n")).containsEntry("text", "bx");
  }

  private static String text(Random random) {
    StringBuilder text = new StringBuilder();
    random.ints(random.nextInt(5), 0, PIECES.size()).forEach(at -> text.append(PIECES.get(at)));
    return text.toString();
  }

  private static int offset(String text, JsonObject change, String side) {
    JsonObject position = change.getAsJsonObject("range").getAsJsonObject(side);
    int start = 0;
    for (int line = 0; line < position.get("line").getAsInt(); line++) {
      start = text.indexOf('\n', start) + 1;
    }
    return start + position.get("character").getAsInt();
  }
}
