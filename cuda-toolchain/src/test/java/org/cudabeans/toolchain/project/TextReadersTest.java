package org.cudabeans.toolchain.project;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.cudabeans.toolchain.RandomText;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextReadersTest {
  private static final List<String> WITHOUT_MAIN =
      List.of(
          "// int main() {\n",
          "/* int main() { \" */",
          "puts(\"int main() { \\\" /*\");",
          "char c = '\"';",
          "int n = 1'000;",
          "auto s = R\"x(\nint main() { )\" )x\";",
          "int main();",
          "int domain() {}",
          "\n");

  @Test
  void mainIsFoundOnlyInCode() {
    Random random = new Random(6);
    for (int i = 0; i < 1000; i++) {
      String noise =
          random
              .ints(6, 0, WITHOUT_MAIN.size())
              .mapToObj(WITHOUT_MAIN::get)
              .collect(Collectors.joining(" "));
      assertThat(SourceText.of(noise).hasMain()).as(noise).isFalse();
      assertThat(SourceText.of(noise + " int\nmain(int c, char **v) try\n{" + noise).hasMain())
          .as(noise)
          .isTrue();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void aCommentEndsAtAnyLineEnd(String end, @TempDir Path root) throws Exception {
    assertThat(
            SourceText.read(Files.writeString(root.resolve("a.cu"), "// a" + end + "int main() {}"))
                .hasMain())
        .isTrue();
  }

  @Test
  void anyTextKeepsItsLinesAndNeverThrows(@TempDir Path root) throws Exception {
    Random random = new Random(7);
    for (int i = 0; i < 300; i++) {
      String text =
          Stream.of("include ", "\nA = ", "\n#include \"", "/*", "R\"")
              .map(start -> start + RandomText.next(random))
              .collect(Collectors.joining());
      assertThat(SourceText.code(text, false).split("\n", -1)).hasSameSizeAs(text.split("\n", -1));
      MakefileText makefile = MakefileText.read(Files.writeString(root.resolve("Makefile"), text));
      assertThat(makefile.includes()).isEmpty();
      assertThat(makefile.assignments())
          .allMatch(assignment -> assignment.line().number() <= text.lines().count());
    }
  }

  @Test
  void aMakefilesListsAreReadAcrossContinuedLines(@TempDir Path root) throws Exception {
    Path included = Files.createFile(root.resolve("rules.mk"));
    MakefileText makefile =
        MakefileText.read(
            Files.writeString(
                root.resolve("Makefile"),
                "\uFEFFTOP = .\r\nFILES := a.cu \\\r\n\tb.cu # c.cu\r\nFILES += d.cu\r\n-include $(TOP)/rules.mk\r\nx y: z"));

    assertThat(makefile.words("FILES")).containsExactly("a.cu", "b.cu", "d.cu");
    assertThat(makefile.includes()).containsExactly(included);
    assertThat(Stream.of("x", "y", "z", "FILES").filter(makefile::hasRule))
        .containsExactly("x", "y");
  }
}
