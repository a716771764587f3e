package org.cudabeans.toolchain.project;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BuildProductsTest {
  @Test
  void onlyWhatBuildsMakeCounts(@TempDir Path root) throws Exception {
    for (String file :
        "bin/a obj/a.o build/a.cu out/CMakeCache.txt lib/CMakeCache.txt lib/CMakeLists.txt src/x"
            .split(" ")) {
      Files.createDirectories(root.resolve(file).resolve("..").normalize());
      Files.createFile(root.resolve(file));
    }
    Files.writeString(root.resolve("program"), "\177ELF");
    Files.writeString(root.resolve("script"), "#!/bin/sh\n");

    assertThat(Stream.of("bin", "obj", "build", "out", "lib", "src"))
        .filteredOn(name -> BuildProducts.isFolder(root.resolve(name)))
        .containsExactly("bin", "obj", "out");
    assertThat(Stream.of("program", "script", "a.cu.o", "libx.so.1", "a.cu", "teapot.obj"))
        .filteredOn(name -> BuildProducts.isFile(root.resolve(name)))
        .containsExactly("program", "a.cu.o", "libx.so.1");
  }
}
