package org.cudabeans.support.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LinesTest {
  private static final class Recorder implements Lines.Receiver {
    final List<String> lines = new ArrayList<>();
    final StringBuilder written = new StringBuilder();

    @Override
    public void line(String text, int shown) {
      lines.add(text);
      written.append(text.substring(shown)).append('\n');
    }

    @Override
    public void part(String text) {
      written.append(text);
    }
  }

  @Test
  void whereThePiecesEndMakesNoDifference() {
    Random random = new Random(4);
    for (int round = 0; round < 200; round++) {
      List<String> wanted = random.ints(20, 0, 30).mapToObj("é"::repeat).toList();
      String text = String.join(random.nextBoolean() ? "\n" : "\r\n", wanted) + "\n";
      int cut = random.nextInt(text.length());

      Recorder seen = feed(text.substring(0, cut), text.substring(cut));

      assertThat(seen.lines).isEqualTo(wanted);
      assertThat(seen.written).hasToString(text.replace("\r", ""));
    }
  }

  @Test
  void longLineIsBrokenButNotInsideACharacter() {
    String start = "x".repeat(Lines.MAX_LENGTH - 1) + Character.toString(0x1F600);
    assertThat(feed(start + "rest").lines).containsExactly(start, "rest");
  }

  @Test
  void carriageReturnTravelsWithTheTextThatOverwrites() {
    assertThat(feed("10%\r", "20%\r30%\r", "done\n").written).hasToString("10%\r30%\rdone\n");
  }

  private static Recorder feed(String... pieces) {
    Recorder recorder = new Recorder();
    Lines lines = new Lines(recorder);
    for (String piece : pieces) {
      lines.add(piece.toCharArray(), piece.length());
      lines.flush();
    }
    lines.finish();
    return recorder;
  }
}
