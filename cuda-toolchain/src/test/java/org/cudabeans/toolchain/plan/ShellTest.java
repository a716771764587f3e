package org.cudabeans.toolchain.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.cudabeans.toolchain.RandomText;
import org.cudabeans.toolchain.Sandbox;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShellTest {
  @Test
  void aRealShellAndOurSplitterReadQuotedWordsBack(@TempDir Path root) throws Exception {
    Random random = new Random(1);
    List<String> words = Stream.generate(() -> RandomText.next(random)).limit(2000).toList();
    Sandbox sandbox = new Sandbox(root);
    Path script = sandbox.script("print", "printf '%s\\0' " + Shell.join(words));

    assertThat(sandbox.output(root, script.toString())).isEqualTo(String.join("\0", words) + "\0");
    assertThat(Shell.split(Shell.join(words))).isEqualTo(words);
  }

  @Test
  void splitsAsTypedAndExpandsNothing() throws Exception {
    assertThat(Shell.split("  -I\"my dir\" -DA='\"x\"'\ta\\ b $(id) \"a\\b\\\"\" '' "))
        .containsExactly("-Imy dir", "-DA=\"x\"", "a b", "$(id)", "a\\b\"", "");
  }

  @Test
  void aSpacePastedFromAWebPageSeparatesToo() throws Exception {
    assertThat(Shell.split("-O2" + (char) 0xa0 + "-G")).containsExactly("-O2", "-G");
  }

  @Test
  void namesAnOpenQuote() {
    assertThatThrownBy(() -> Shell.split("-I'my dir")).hasMessageContaining("closing ' is missing");
  }
}
