package org.cudabeans.toolchain.diagnostics;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Random;
import org.cudabeans.toolchain.RandomText;
import org.cudabeans.toolchain.Sandbox;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiagnosticTest {
  @Test
  void readsWhatTheRealNvccAndGccPrint(@TempDir Path root) throws Exception {
    Sandbox sandbox = new Sandbox(root);
    sandbox.write("my kernel (1).cu", "__global__ void k() {\n\n  missing = 1;\n}\n");
    sandbox.write("a.cu", "__global__ void k() {\n  int unused;\n}\n");
    sandbox.write("b.cu", "\n#include \"absent.h\"\n");
    String output =
        sandbox.run(root, "sh", "-c", "for f in *.cu; do nvcc -c \"$f\"; done").output();

    assertThat(output.lines().flatMap(line -> Diagnostic.parse(line).stream()))
        .containsExactlyInAnyOrder(
            new Diagnostic(
                "my kernel (1).cu", 3, 0, "error", "identifier \"missing\" is undefined"),
            new Diagnostic(
                "a.cu", 2, 0, "warning", "variable \"unused\" was declared but never referenced"),
            new Diagnostic("b.cu", 2, 10, "error", "absent.h: No such file or directory"));
  }

  @Test
  void anyFileNameAndTextSurvive() {
    Random random = new Random(3);
    for (int i = 0; i < 2000; i++) {
      String file = "f" + RandomText.next(random).replace("\n", "") + ".cu";
      String text = RandomText.next(random).replace("\n", "");
      assertThat(Diagnostic.parse(file + "(7): error: " + text))
          .contains(new Diagnostic(file, 7, 0, "error", text));
      assertThat(Diagnostic.parse(file + ":7:2: note: " + text))
          .contains(new Diagnostic(file, 7, 2, "note", text));
    }
  }
}
