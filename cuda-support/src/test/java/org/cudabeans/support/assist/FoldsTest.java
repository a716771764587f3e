package org.cudabeans.support.assist;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cudabeans.support.assist.MessageTest.answer;

import com.google.gson.JsonNull;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.cudabeans.support.assist.Folds.Fold;
import org.junit.jupiter.api.Test;

class FoldsTest {
  @Test
  void anOrdinaryFileKeepsEveryFold() throws IOException {
    List<Fold> folds = List.of(new Fold(2, 4, 3, 1, "comment"), lines(0, 9));

    assertThat(Folds.of(answer(folds), "")).containsExactlyInAnyOrderElementsOf(folds);
    assertThat(Folds.of(answer(JsonNull.INSTANCE), "")).isEmpty();
  }

  @Test
  void blockIsFoldedWithItsBracesAndParametersWithoutTheirParentheses() throws IOException {
    String text = "void f(int ä,\n       int b) {\n  b++;\n}\n";
    Fold parameters = new Fold(0, 7, 1, 12, "region");
    List<Fold> fromClangd = List.of(parameters, new Fold(1, 15, 3, null, "region"));

    assertThat(Folds.of(answer(fromClangd), text))
        .containsExactlyInAnyOrder(parameters, new Fold(1, 14, 3, 1, "region"));
  }

  @Test
  void hugeFileKeepsItsFunctionsBeforeTheirShortBlocks() throws IOException {
    List<Fold> folds = new ArrayList<>();
    List<Fold> functions = new ArrayList<>();
    for (int line = 0; line < Folds.MAX_FOLDS * 10; line += 10) {
      functions.add(lines(line, line + 9));
      folds.add(lines(line + 2, line + 4));
      folds.add(lines(line, line + 9));
    }

    assertThat(Folds.of(answer(folds), "")).isEqualTo(functions);
  }

  private static Fold lines(int first, int last) {
    return new Fold(first, null, last, null, null);
  }
}
