package org.cudabeans.support.file;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class IndentationTest {
  private static Indentation rules(String text) {
    return new Indentation(new Code(text, offset -> Code.Kind.CODE), 4, 8);
  }

  @Test
  void everyLineOfAWellIndentedFileStaysWhereItIs() {
    String source =
        """
        #define TWICE(x) \\
        (x + x
        namespace demo {
        class Grid {
        public:
            int size;
        };
        template <class T>
        __global__ void scale(T *data,
                              int n) {
            for (int i = 0; i < n; i++)
                if (data[i])
                    data[i] = 1;
        #pragma unroll
            while (n) {
                switch (n) {
                    case 1:
                        n--;
                        break;
                    default:
                        n = 0;
                }
            }
            if (n)
            {
                n =
                    2;
            } else {
                call(
                    n,
                    [&] {
                        n++;
                    });
            }
            int sizes[] = {
                1,
                2
            };
            return;
        }
        }
        """;
    int start = 0;
    for (String line : source.lines().toList()) {
      assertThat(rules(source).forSource(start))
          .as(line)
          .isEqualTo(line.length() - line.stripLeading().length());
      start += line.length() + 1;
    }
  }

  @Test
  void tabsCountUpToTheirStop() {
    assertThat(rules("\tif (a) {\n").forSource(10)).isEqualTo(12);
  }

  @Test
  void onlyARuleIsFollowedByARecipe() {
    assertThat(rules("a: b\n").forMakefile(5)).isEqualTo(8);
    assertThat(rules("\tcc b\n").forMakefile(6)).isEqualTo(8);
    assertThat(rules("A := b\n").forMakefile(7)).isZero();
    assertThat(rules("A = b:c\n").forMakefile(8)).isZero();
  }

  @Test
  void halfTypedCodeAlwaysGetsAColumn() {
    String[] pieces = {"{", "}", "(", ")", "]", ";", "\n", "\\\n", "#", "case 1:", "if ", "\t"};
    Random random = new Random(1);
    for (int round = 0; round < 5000; round++) {
      String text =
          random.ints(8, 0, pieces.length).mapToObj(i -> pieces[i]).collect(Collectors.joining());
      assertThat(rules(text).forSource(text.lastIndexOf('\n') + 1)).as(text).isBetween(0, 80);
    }
  }
}
