package org.cudabeans.toolchain.diagnostics;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Sandbox;
import org.cudabeans.toolchain.site.Mirror;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every message comes from the real tool. */
class BuildOutputTest {
  @TempDir Path root;
  private Sandbox sandbox;

  @BeforeEach
  void makeFolder() {
    sandbox = new Sandbox(root);
  }

  private List<String> links(String command) throws CudaException {
    BuildOutput output = new BuildOutput(sandbox.machine(), root, root, Mirror.SAME);
    return sandbox
        .run(root, "sh", "-c", command)
        .output()
        .lines()
        .flatMap(line -> output.read(line).diagnostic().stream())
        .map(
            found ->
                root.relativize(Path.of(found.file())) + ":" + found.line() + " " + found.text())
        .toList();
  }

  @Test
  void filesOfOneNameInSubMakesAreToldApart() throws Exception {
    sandbox.write(
        "Makefile", "all:\n\t-$(MAKE) -C 'a b'\n\t-$(MAKE) -C c\n\tcd d && nvcc -c only.cu\n");
    for (String folder : List.of("a b", "c")) {
      sandbox.write(folder + "/Makefile", "all:\n\tnvcc -c k.cu\n");
      sandbox.write(folder + "/k.cu", "\n".repeat(folder.length()) + "int x = y;\n");
    }
    sandbox.write("d/only.cu", "int x = y;\n");

    assertThat(links("make"))
        .map(link -> link.replace(" identifier \"y\" is undefined", ""))
        .containsExactly("a b/k.cu:4", "c/k.cu:2", "d/only.cu:1");
  }

  @Test
  void ptxasMessagesLeadToTheirSourceLine() throws Exception {
    sandbox.write(
        "big.cu",
        "// big\n\n__global__ void\nbig(int *p) { __shared__ int s[99999]; s[*p] = 1; __syncthreads(); *p = s[p[1]]; }\n");
    assertThat(links("nvcc -c big.cu"))
        .singleElement()
        .asString()
        .startsWith("big.cu:4 Entry function 'big(int*)' uses too much shared data");

    sandbox.write(
        "asm.cu",
        "__global__ void k() {\n  asm volatile(\"membar.gl;\");\n  asm volatile(\"membar.gl;\"\n  \"frobnicate;\");\n}\n");
    assertThat(links("nvcc -c asm.cu").get(0)).startsWith("asm.cu:4 ").contains("frobnicate");

    sandbox.write(
        "call.cu", "__device__ int far(int);\n__global__ void k(int *p) {\n  *p = far(1);\n}\n");
    assertThat(links("nvcc -c call.cu"))
        .containsExactly("call.cu:3 Unresolved extern function 'far(int)'");
  }

  @ParameterizedTest
  @ValueSource(strings = {"nvcc main.cu", "nvcc -g main.cu", "nvcc -x c++ main.cu"})
  void theLinkersMessagesDoToo(String command) throws Exception {
    sandbox.write("main.cu", "int absent(int);\nint main() {\n  return absent(1);\n}\n");
    assertThat(links(command)).containsExactly("main.cu:3 undefined reference to `absent(int)'");
  }

  @Test
  void soDoMakesAndCMakes() throws Exception {
    sandbox.write("Makefile", "all:\n    echo spaces\n");
    assertThat(links("make")).singleElement().asString().startsWith("Makefile:2 missing separator");

    sandbox.write(
        "CMakeLists.txt", "cmake_minimum_required(VERSION 3.20)\nproject(a NONE)\nnonsense()\n");
    assertThat(links("cmake -B b")).containsExactly("CMakeLists.txt:3 (nonsense):");
  }
}
