package org.cudabeans.toolchain.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.cudabeans.toolchain.RandomText;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsFileTest {
  @TempDir Path root;

  private SettingsFile file(String text) throws IOException {
    return new SettingsFile(Files.writeString(root.resolve("settings.properties"), text));
  }

  @Test
  void readsAFileAsWindowsEditorsSaveIt() throws Exception {
    assertThat(file("\uFEFFemu = 1 \r\n# Übung\r\nname:Größe\r\n").read())
        .isEqualTo(Map.of("emu", "1", "name", "Größe"));
  }

  @Test
  void aChangeKeepsCommentsOrderUnknownKeysAndLineEnds() throws Exception {
    SettingsFile file =
        file(
            "# mine \\\r\nz=1\r\nemu=\\\r\n  0\r\nformat.version=1\r\nlong=a\\\r\n  b\r\nemu=0\r\n");

    file.change(Map.of("emu", "1", "new", "ü"), Set.of("z"));

    assertThat(Files.readString(file.path()))
        .isEqualTo("# mine \\\r\nemu=1\r\nformat.version=1\r\nlong=a\\\r\n  b\r\nnew=ü\r\n");
  }

  @Test
  void aLastLineThatEndsInABackslashDoesNotSwallowANewKey() throws Exception {
    SettingsFile file = file("format.version=1\nfolder=C:\\");
    file.set("emu", "1");
    assertThat(file.read()).containsEntry("emu", "1").containsEntry("folder", "C:");
  }

  @Test
  void anyKeyAndValueComeBack() throws Exception {
    Random random = new Random(2);
    SettingsFile file = file("");
    Map<String, String> expected = new HashMap<>(Map.of("format.version", "1"));
    for (int i = 0; i < 150; i++) {
      String key = RandomText.next(random);
      String value = RandomText.next(random) + ".";
      file.set(key, value);
      expected.put(key, value);
    }
    assertThat(file.read()).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "path=C:\\users|hexadecimal",
        "<<<<<<< HEAD|merge conflict",
        "format.version=one|not a number",
        "format.version=2|newer CudaBeans"
      })
  void aDamagedFileIsReportedAndKept(String text, String cause) throws Exception {
    SettingsFile file = file(text);

    assertThatThrownBy(() -> file.set("emu", "1"))
        .hasMessageContaining(cause)
        .hasMessageContaining(file.path().toString());
    assertThat(file.path()).hasContent(text);
  }

  @Test
  void anotherEncodingIsNamed() throws Exception {
    SettingsFile file = file("");
    for (Charset charset :
        List.of(StandardCharsets.UTF_16, StandardCharsets.UTF_16LE, StandardCharsets.ISO_8859_1)) {
      Files.writeString(file.path(), "a=ü\n", charset);
      assertThatThrownBy(file::read).hasMessageContaining("not UTF-8");
    }
  }
}
