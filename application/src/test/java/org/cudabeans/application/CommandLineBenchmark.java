package org.cudabeans.application;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cudabeans.application.F6Benchmark.median;
import static org.cudabeans.application.F6Benchmark.print;
import static org.cudabeans.application.F6Benchmark.time;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.cudabeans.application.harness.Sandbox;
import org.cudabeans.application.harness.UiTest;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.host.Platform;
import org.cudabeans.toolchain.toolkit.ToolCollections;

/** Times the command line, in turn with plain nvcc. */
class CommandLineBenchmark {
  private static final int ROUNDS = 7;
  private static final String CUDABEANS = Sandbox.LAUNCHER.toString();
  private static final Path PROGRAMS = Path.of("../cuda-emulator/src/test/resources/programs");

  @UiTest
  void commandLine(Sandbox sandbox) throws Exception {
    sandbox.environment().put("XDG_CACHE_HOME", sandbox.folder().resolve("cache").toString());
    Path project = sandbox.newProject("bench");
    print(
        "Very first cudabeans run, with empty caches: %.2f s",
        time(sandbox, project, CUDABEANS, "run"));
    print(
        "cudabeans run --emu, nothing changed: %.2f s",
        repeated(() -> time(sandbox, project, CUDABEANS, "run", "--emu")));

    for (String name : List.of("tiled_matmul.cu", "thrust_group_by.cu")) {
      Path source = Files.copy(PROGRAMS.resolve(name), sandbox.folder().resolve(name));
      List<Double> ours = new ArrayList<>();
      List<Double> plain = new ArrayList<>();
      for (int round = 0; round < (name.startsWith("thrust") ? 3 : ROUNDS); round++) {
        // One more kernel changes the file's PTX, so no cache has any of its kernels.
        Files.writeString(
            source, "__global__ void added" + round + "() {}\n", StandardOpenOption.APPEND);
        ours.add(time(sandbox, sandbox.folder(), CUDABEANS, "run", name, "--emu"));
        plain.add(time(sandbox, sandbox.folder(), "nvcc", name));
      }
      print(
          "%s edited: cudabeans run %.2f s, nvcc alone %.2f s, ratio %.2f",
          name, median(ours), median(plain), median(ours) / median(plain));
    }
  }

  @UiTest
  void toolkitScan(Sandbox sandbox) throws Exception {
    ToolCollections collections =
        new ToolCollections(new Machine(Platform.LINUX, sandbox.environment()));
    int found = collections.list().size();
    double scan =
        repeated(
            () -> {
              long start = System.nanoTime();
              assertThat(collections.list()).hasSize(found);
              return (System.nanoTime() - start) / 1e9;
            });
    print(
        "Warm scan of %d toolkits: %.3f s; cudabeans toolkits: %.2f s",
        found, scan, repeated(() -> time(sandbox, sandbox.folder(), CUDABEANS, "toolkits")));
  }

  private static double repeated(Callable<Double> measurement) throws Exception {
    List<Double> times = new ArrayList<>();
    for (int round = 0; round < ROUNDS; round++) {
      times.add(measurement.call());
    }
    return median(times);
  }
}
