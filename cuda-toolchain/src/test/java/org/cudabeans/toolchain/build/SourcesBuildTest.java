package org.cudabeans.toolchain.build;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.nio.file.Path;
import java.util.List;
import org.cudabeans.toolchain.project.Setting;
import org.cudabeans.toolchain.project.Target;
import org.cudabeans.toolchain.store.Folders;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SourcesBuildTest {
  private Bench bench;

  @BeforeEach
  void makeFolder(@TempDir Path root) {
    bench = new Bench(root, "my projects/Übung 1");
  }

  @Test
  void oneProgramOfManyFilesBuildsAndLeavesTheFolderAsItWas() throws Exception {
    bench.write(
        "src/Main File.CU",
        "\uFEFF// Größe\r\n#include <cstdio>\r\n#include <lab/twice.cuh>\r\n#include \"kernel.cu\"\r\nextern \"C\" int seed();\r\n"
            + "int main(void)\r\n{ show<<<1, 1>>>(seed()); cudaDeviceSynchronize(); }\r\n");
    bench.write("src/kernel.cu", "__global__ void show(int x) { printf(\"%d\\n\", twice(x)); }\n");
    bench.write(
        "src/twice.cu",
        "#include \"lab/twice.cuh\"\n/* int main() {} */\n__device__ int twice(int x) { return 2 * x; }\n");
    bench.write("include/lab/twice.cuh", "__device__ int twice(int);\n");
    bench.write("lib/seed.c", "int seed(void) { return 21; }\n");

    assertThat(bench.run(Target.EMULATOR)).isEqualTo("42\n");
    assertThat(Folders.list(bench.folder, "*")).hasSize(3);
    assertThat(bench.build(bench.planner(Target.EMULATOR))).isEmpty();
  }

  @Test
  void eachMainIsAProgramWithTheHelpersOfItsOwnFolder() throws Exception {
    bench.write("ex1.cu", Bench.program("ex1"));
    for (String week : List.of("week1", "week2")) {
      bench.write(week + "/main.cu", "int status(); int main() { return status(); }");
      bench.write(
          week + "/status.cpp",
          "#include <cstdio>\nint status() { return puts(\"" + week + "\"); }");
    }

    assertThat(
            catchThrowableOfType(SeveralProgramsException.class, () -> bench.run(Target.EMULATOR))
                .names())
        .containsExactly("ex1", "week1/main", "week2/main");
    bench.set(Setting.PROGRAM, "week2/main");
    assertThat(bench.run(Target.EMULATOR)).isEqualTo("week2\n");
  }
}
