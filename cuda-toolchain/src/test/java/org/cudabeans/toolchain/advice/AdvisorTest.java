package org.cudabeans.toolchain.advice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.RandomText;
import org.cudabeans.toolchain.Sandbox;
import org.cudabeans.toolchain.device.GpuReport;
import org.cudabeans.toolchain.project.Setting;
import org.cudabeans.toolchain.toolkit.ToolChoice;
import org.cudabeans.toolchain.toolkit.Toolkit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each failure is provoked in the real tool, unless its test says otherwise. */
class AdvisorTest {
  private static final String KERNEL = "__global__ void k() {}\nint main() { k<<<1, 1>>>(); }\n";

  @TempDir Path root;
  private Sandbox sandbox;
  private Toolkit toolkit;

  @BeforeEach
  void findTools() throws Exception {
    sandbox = new Sandbox(root);
    toolkit = sandbox.workbench().toolCollections().resolve(ToolChoice.DEFAULT).toolkit();
    sandbox.write("k.cu", KERNEL);
  }

  private List<Advice> advice(String output) {
    GpuReport none =
        new GpuReport.Unavailable(
            GpuReport.Reason.NO_GPU, "no NVIDIA driver is installed", "Remedy.");
    Advisor advisor =
        new Advisor(
            new Circumstances(
                sandbox.machine(),
                root,
                Optional.of(toolkit),
                () -> Optional.of(none),
                Optional::empty));
    return output.lines().flatMap(line -> advisor.read(line).stream()).toList();
  }

  private Advice provoke(String shellCommand) throws CudaException {
    String output = sandbox.run(root, "sh", "-c", shellCommand).output();
    assertThat(advice(output)).as(output).hasSize(1);
    return advice(output).get(0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      value = {
        "nvcc -Xcompiler -U__GNUC__,-D__GNUC__=99 -c k.cu|Install g++-",
        "nvcc -gencode arch=compute_30,code=sm_30 k.cu|sm_30 is too old for it",
        "nvcc -arch=sm_990 k.cu|the toolkit is too old for sm_990",
        "/opt/absent/nvcc k.cu|This machine's is",
        "echo 'all: ; /absent/nvcc k.cu' >Makefile; make|This machine's is",
        "g++ -nostdlib -Wl,-nostdlib -lcudart|Link with nvcc, or add",
        "nvcc -c my k.cu -o k.o|a path with a space",
        "ld -nostdlib -lXmu|libxmu-dev",
        "echo '#include <GL/freeglut.h>' >g.cpp; g++ -nostdinc -I. -c g.cpp|freeglut3-dev",
        "nvcc -dc k.cu && g++ k.o|need a device link"
      })
  void failuresOfTheTools(String command, String explanation) throws Exception {
    assertThat(provoke(command).text()).contains(explanation);
  }

  @Test
  void cmakeWithoutACompiler() throws Exception {
    sandbox.write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.18)\nproject(a CUDA)\n");
    assertThat(provoke("CUDACXX=absent cmake -B build").text()).contains(toolkit.nvcc().toString());
  }

  @Test
  void deviceCodeAcrossFilesIsDemangledAndOneSwitchMendsIt() throws Exception {
    sandbox.write(
        "a.cu",
        "extern __device__ int twice(int);\n__global__ void k(int *p) { *p = twice(1); }\nint main() {}");
    assertThat(provoke("nvcc a.cu").text()).contains("twice(int)");
    assertThat(provoke("nvcc a.cu").remedy().orElseThrow())
        .extracting("setting")
        .isEqualTo(Setting.SEPARABLE_COMPILATION);
    assertThat(provoke("nvcc -rdc=true a.cu").text())
        .contains("No file of this program defines twice(int)");
  }

  @Test
  void failuresOfTheSources() throws Exception {
    sandbox.write("helper.cu", "#include <helper_cuda.h>\n");
    assertThat(provoke("nvcc -c helper.cu").remedy())
        .contains(new Remedy.LocateHeader("helper_cuda.h"));

    sandbox.write("texture.cu", "texture<float, 1> t;\n");
    assertThat(provoke("nvcc -c texture.cu").text()).contains("CUDA 12.0", "cudaTextureObject_t");

    Path cpp =
        sandbox.write(
            "my kernel.cpp",
            "#include <cuda_runtime.h>\n__global__ void k(int *p) { p[blockIdx.x] = threadIdx.x; }\n");
    assertThat(provoke("nvcc -c 'my kernel.cpp'").remedy()).contains(new Remedy.RenameToCu(cpp));
  }

  @Test
  void whatCuda13Removed() throws Exception {
    assumeTrue(toolkit.release().major() >= 13);
    sandbox.write("call.cu", "int main() { cudaThreadSynchronize(); cudaThreadSynchronize(); }\n");
    assertThat(provoke("nvcc -c call.cu").text()).contains("13.0", "cudaDeviceSynchronize");
    sandbox.write("field.cu", "int f(cudaDeviceProp p) { return p.kernelExecTimeoutEnabled; }\n");
    assertThat(provoke("nvcc -c field.cu").text()).endsWith("cudaDevAttrKernelExecTimeout.");
  }

  @Test
  void theRuntimesOwnErrorTexts() throws Exception {
    sandbox.write(
        "say.cu",
        "#include <cstdio>\n#include <cstdlib>\nint main(int, char **a) { puts(cudaGetErrorString(cudaError_t(atoi(a[1])))); }");
    sandbox.output(root, "nvcc", "say.cu", "-o", "say");

    assertThat(provoke("./say 35").text()).contains("no NVIDIA driver is installed");
    assertThat(provoke("./say 35").remedy()).contains(new Remedy.UseEmulator());
    assertThat(provoke("./say 100").text()).contains("cannot use a GPU");
    assertThat(provoke("./say 209").text()).contains("no code for this GPU");
    assertThat(provoke("./say 222").text()).contains("driver is older than the toolkit");
    assertThat(provoke("./say 701").text()).contains("65536 registers");
    assertThat(provoke("./say 803; ./say 803").text()).contains("Reboot");
  }

  @Test
  void aRuntimeThatTheLoaderCannotFind() throws Exception {
    sandbox.write("m.c", "int main() { return 0; }");
    assertThat(
            provoke(
                    "gcc -shared -Wl,-soname,libcudart.so.7 m.c -o l.so && gcc m.c -Wl,--no-as-needed l.so && ./a.out")
                .text())
        .contains("runtime of CUDA 7");
  }

  /** These need Windows, SELinux, a 32-bit kernel, CUDA 11.5 or a half-updated driver. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      value = {
        "nvcc fatal   : Cannot find compiler 'cl.exe' in PATH|Desktop development with C++",
        "./a: error while loading shared libraries: /my lib/libx.so: cannot restore segment prot after reloc: Permission denied|textrel_shlib_t '/my lib/libx.so'",
        "[ 12.5] vmap allocation for size 16781312 failed: use vmalloc=<size> to increase size.|vmalloc=256M",
        "/usr/include/c++/11/bits/std_function.h:435:145: error: parameter packs not expanded with '...':|older than 11.6.2",
        "Failed to initialize NVML: Driver/library version mismatch|Reboot"
      })
  void failuresThatCannotBeProvokedHere(String line, String explanation) {
    assertThat(advice(line))
        .singleElement()
        .extracting(Advice::text)
        .asString()
        .contains(explanation);
  }

  @Test
  void ordinaryOutputGetsNoAdvice() {
    Random random = new Random(5);
    assertThat(
            advice(
                Stream.generate(() -> "a.cpp:1:1: error: " + RandomText.next(random))
                    .limit(2000)
                    .collect(Collectors.joining("\n"))))
        .isEmpty();
  }
}
