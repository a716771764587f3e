package org.cudabeans.support.assist;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cudabeans.support.assist.MessageTest.answer;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.cudabeans.support.assist.Outline.Position;
import org.cudabeans.support.assist.Outline.Range;
import org.cudabeans.support.assist.Outline.Symbol;
import org.junit.jupiter.api.Test;

class OutlineTest {
  @Test
  void anOrdinaryOutlineIsUnchanged() throws IOException {
    List<Symbol> symbols = List.of(namespace(kernels(200)));

    assertThat(Outline.of(answer(symbols))).isEqualTo(symbols);
  }

  @Test
  void groupsHoldEveryMemberOfHugeNamespaceInOrder() throws IOException {
    List<Symbol> kernels = kernels(400);

    List<Symbol> groups = Outline.of(answer(List.of(namespace(kernels)))).get(0).children();

    assertThat(groups).flatMap(Symbol::children).isEqualTo(kernels);
    assertThat(groups)
        .first()
        .returns("k0 to k19", Symbol::name)
        .returns(lines(0, 19), Symbol::range);
  }

  private static Symbol namespace(List<Symbol> members) {
    return new Symbol("all", null, 3, lines(0, members.size()), lines(0, 0), members);
  }

  private static List<Symbol> kernels(int count) {
    return IntStream.range(0, count)
        .mapToObj(at -> new Symbol("k" + at, "void ()", 12, lines(at, at), lines(at, at), null))
        .toList();
  }

  private static Range lines(int first, int last) {
    return new Range(new Position(first, 0), new Position(last, 9));
  }
}
