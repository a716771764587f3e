package org.cudabeans.toolchain.project;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProgramSourceTest {
  @TempDir Path folder;

  @Test
  void programIsFoundByPathThenNameThenFolder() {
    assertThat(source("a/sum.cu").programAmong(Set.of("sum", "a/sum"))).contains("a/sum");
    assertThat(source("a/sum.cu").programAmong(Set.of("sum", "a"))).contains("sum");
    assertThat(source("a/main.cu").programAmong(Set.of("sum", "a"))).contains("a");
    assertThat(source("a/test.cu").programAmong(Set.of("sum", "a"))).isEmpty();
  }

  @Test
  void onlyAnotherMainIsARival() throws Exception {
    Files.writeString(folder.resolve("one.cu"), "int main() {}");
    Files.writeString(folder.resolve("part.cu"), "// int main() {}");
    assertThat(source("one.cu").hasRivals()).isFalse();

    Files.writeString(folder.resolve("two.cpp"), "int main() {}");
    assertThat(source("one.cu").hasRivals()).isTrue();
  }

  private ProgramSource source(String name) {
    return new ProgramSource(folder, folder.resolve(name));
  }
}
