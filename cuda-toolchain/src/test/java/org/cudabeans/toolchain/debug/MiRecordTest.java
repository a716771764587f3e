package org.cudabeans.toolchain.debug;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.cudabeans.toolchain.RandomText;
import org.junit.jupiter.api.Test;

class MiRecordTest {
  @Test
  void nestedResults() {
    MiRecord record =
        MiRecord.parse(
                "12^done,stack=[frame={level=\"0\",args=[]},frame={level=\"1\",func=\"\\303\\274\\n\"}]")
            .orElseThrow();
    assertThat(record.token() + record.kind() + record.name()).isEqualTo("12^done");
    assertThat(record.value().get("stack").items())
        .extracting(frame -> frame.number("level") + frame.text("func"))
        .containsExactly("0", "1ü\n");
  }

  @Test
  void anyTextSurvivesQuoting() {
    Random random = new Random(1);
    for (int i = 0; i < 2000; i++) {
      String text = RandomText.next(random);
      assertThat(MiRecord.parse("~" + MiRecord.quote(text)).orElseThrow().value().text())
          .isEqualTo(text);
    }
  }

  @Test
  void aDamagedLineIsStillARecord() {
    Random random = new Random(2);
    for (int i = 0; i < 5000; i++) {
      assertThat(MiRecord.parse("*stopped," + RandomText.next(random) + RandomText.next(random)))
          .map(MiRecord::name)
          .contains("stopped");
    }
    assertThat(MiRecord.parse("^done,a=" + "[".repeat(100_000))).isPresent();
  }
}
