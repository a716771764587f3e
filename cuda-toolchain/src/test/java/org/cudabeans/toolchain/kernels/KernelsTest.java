package org.cudabeans.toolchain.kernels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Sandbox;
import org.cudabeans.toolchain.build.BuildOptions;
import org.cudabeans.toolchain.build.CommandSearch;
import org.cudabeans.toolchain.commands.ProjectCommands;
import org.cudabeans.toolchain.project.Configuration;
import org.cudabeans.toolchain.project.CudaProject;
import org.cudabeans.toolchain.project.Target;
import org.cudabeans.toolchain.toolkit.Release;
import org.cudabeans.toolchain.toolkit.ToolChoice;
import org.cudabeans.toolchain.toolkit.Toolkit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KernelsTest {
  private static final Path PROGRAMS = Path.of("src/test/resources/gpu").toAbsolutePath();

  @TempDir Path root;
  private Sandbox sandbox;

  @BeforeEach
  void logIn() {
    sandbox = new Sandbox(root);
  }

  private DeviceCode compile(Path file, int architecture) throws CudaException {
    ProjectCommands commands =
        CommandSearch.find(
            sandbox.workbench(),
            new CudaProject.SingleFile(file, file.getParent()),
            new BuildOptions(Target.GPU, Configuration.RELEASE));
    return DeviceCode.of(
        DeviceCode.units(commands).get(0), commands.shadow(), architecture, sandbox.machine());
  }

  private Toolkit toolkit() throws CudaException {
    return sandbox.workbench().toolCollections().resolve(ToolChoice.DEFAULT).toolkit();
  }

  private static Kernel kernel(int registers, int shared, int barriers) {
    return new Kernel("k", Path.of("k.cu"), 1, registers, shared, 0, 0, 0, 0, barriers, 1024);
  }

  @Test
  void resourcesAndOccupancyEqualThoseOfARealH200() throws Exception {
    Map<String, Kernel> compiled =
        compile(PROGRAMS.resolve("occupancy_sweep.cu"), 90).kernels().stream()
            .collect(Collectors.toMap(Kernel::name, kernel -> kernel));
    Multiprocessor sm =
        Multiprocessor.of(toolkit()).stream()
            .filter(each -> each.architecture() == 90)
            .findAny()
            .orElseThrow();
    boolean sameCompiler = toolkit().release().equals(new Release(13, 0));
    Kernel recorded = null;
    int compared = 0;
    for (String line : Files.readAllLines(PROGRAMS.resolve("h200/occupancy_sweep.txt"))) {
      String[] words = line.split(" ");
      List<Integer> numbers = Stream.of(words).skip(2).map(Integer::valueOf).toList();
      if (words[0].equals("kernel")) {
        Kernel ours = compiled.get(words[1]);
        if (sameCompiler) {
          assertThat(
                  List.of(
                      ours.registers(),
                      ours.sharedMemory(),
                      ours.constantMemory(),
                      ours.localMemory()))
              .as(line)
              .isEqualTo(numbers);
        }
        recorded = kernel(numbers.get(0), numbers.get(1), ours.barriers());
        continue;
      }
      for (int i = 0; i < numbers.size(); i++, compared++) {
        assertThat(Occupancy.of(recorded, sm, 16 * (i + 1), Integer.parseInt(words[1])).blocks())
            .as("%s, %s threads, %s", recorded, 16 * (i + 1), words[1])
            .isEqualTo(numbers.get(i));
      }
    }
    assertThat(compared).isEqualTo(10 * 6 * 64);
    assertThat(compiled.get("spilling").spillStores()).isPositive();
    assertThat(Occupancy.curve(compiled.get("spilling"), sm, 0)).hasSize(8);
  }

  @Test
  void occupancyEqualsTheToolkitsCalculatorOnEveryArchitecture() throws Exception {
    Random random = new Random(10);
    StringBuilder questions = new StringBuilder();
    List<String> answers = new ArrayList<>();
    for (Multiprocessor sm : Multiprocessor.of(toolkit())) {
      for (int i = 0; i < 300; i++) {
        Kernel kernel =
            kernel(
                1 + random.nextInt(1 << (4 + random.nextInt(5))) % 255,
                random.nextInt(1 << random.nextInt(16)),
                random.nextInt(5));
        int threads = 1 + random.nextInt(1 << (5 + random.nextInt(6)));
        int dynamic = random.nextInt(1 << random.nextInt(18));
        Stream.of(
                sm.architecture(),
                sm.maxThreads(),
                sm.sharedMemory(),
                sm.maxSharedMemoryPerBlock(),
                kernel.registers(),
                kernel.sharedMemory(),
                kernel.barriers(),
                threads,
                dynamic)
            .forEach(number -> questions.append(number).append(' '));
        answers.add(String.valueOf(Occupancy.of(kernel, sm, threads, dynamic).blocks()));
      }
    }
    sandbox.write("questions", questions.toString());
    sandbox.output(
        root, "nvcc", "-x", "c++", PROGRAMS.resolve("occupancy_calculator.cu").toString());

    assertThat(sandbox.output(root, "./a.out", "questions").lines().toList()).isEqualTo(answers);
  }

  @Test
  void theLimitingResourceIsNamed() {
    Multiprocessor sm = new Multiprocessor(80, 2048, 32, 164 << 10);
    assertThat(Occupancy.of(kernel(128, 0, 0), sm, 256, 0).limits())
        .containsExactly(Occupancy.Limit.REGISTERS);
    assertThat(Occupancy.of(kernel(16, 0, 0), sm, 256, 40_000).limits())
        .containsExactly(Occupancy.Limit.SHARED_MEMORY);
    assertThat(Occupancy.of(kernel(16, 0, 0), sm, 32, 0).fraction()).isEqualTo(0.5);
  }

  @Test
  void listingsLeadToTheSourceLineAndBackAndFollowEdits() throws Exception {
    Path header = sandbox.write("Übung 1/scale.h", "#define SCALE 3.0f\n");
    Path file =
        sandbox.write(
            "Übung 1/my kernel.cu",
            "#include \"scale.h\"\r\ntemplate <class T>\r\n__global__ void k(T *p) {\r\n  T x = __shfl_xor_sync(~0u, p[threadIdx.x], 1);\r\n  *p = x * SCALE;\r\n}\r\ntemplate __global__ void k(float *);\r\n");
    DeviceCode code = compile(file, 80);
    assertThat(code.kernels())
        .extracting(Kernel::name, Kernel::file, Kernel::line)
        .containsExactly(tuple("void k<float>(float*)", file, 3));

    for (Listing listing :
        code.hasDisassembler() ? List.of(code.ptx(), code.sass()) : List.of(code.ptx())) {
      List<String> lines = listing.text().toLowerCase(Locale.ROOT).lines().toList();
      int shuffle =
          1
              + IntStream.range(0, lines.size())
                  .filter(i -> lines.get(i).contains("shfl."))
                  .findFirst()
                  .orElseThrow();
      assertThat(listing.sourceLine(shuffle)).isEqualTo(4);
      assertThat(listing.linesFor(5)).anyMatch(line -> lines.get(line - 1).contains("mul"));
    }
    Files.writeString(header, "#define SCALE 5.0f\n");
    assertThat(compile(file, 80).ptx().text()).contains("0f40A00000");
    Files.writeString(header, "#error stop\n");
    assertThatThrownBy(() -> compile(file, 80)).hasMessageContaining("#error stop");
  }
}
