package org.cudabeans.toolchain;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cudabeans.toolchain.host.Installation;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.host.Platform;
import org.cudabeans.toolchain.plan.Outcome;
import org.cudabeans.toolchain.plan.Plan;
import org.cudabeans.toolchain.toolkit.ListedCollection;
import org.cudabeans.toolchain.toolkit.ToolCollections;

/** A user with a home of their own and this machine's real tools. */
public final class Sandbox {
  // Shared by all tests, so that probes and the emulator's runtime are built once.
  private static final Path CACHE = Path.of("target/test-cache").toAbsolutePath();

  private final Path root;
  private final Map<String, String> environment = new HashMap<>();
  private Platform platform = Platform.LINUX;

  public Sandbox(Path root) {
    this.root = root;
    environment.put("PATH", System.getenv("PATH"));
    environment.put("LC_ALL", "C.UTF-8");
    environment.put("HOME", root.resolve("home").toString());
    environment.put("XDG_CACHE_HOME", CACHE.toString());
    environment.put("CUDABEANS_SYSROOT", root.toString());
  }

  /** A machine on which nothing is installed but the named programs of the real one. */
  public Sandbox withOnly(String... programs) throws IOException {
    Path bin = Files.createDirectories(root.resolve("bin"));
    for (String program : programs) {
      Files.createSymbolicLink(
          bin.resolve(program), Machine.current().program(program).orElseThrow());
    }
    return with("PATH", bin).with("XDG_CACHE_HOME", root.resolve("cache"));
  }

  public Sandbox with(String variable, Object value) {
    environment.put(variable, value.toString());
    return this;
  }

  public Sandbox on(Platform other) {
    platform = other;
    return this;
  }

  public Machine machine() {
    return new Machine(platform, environment);
  }

  public Workbench workbench() {
    return new Workbench(machine(), Installation.current());
  }

  /** Every working toolkit of the real machine, wherever discovery finds it. */
  public List<ListedCollection> realToolCollections() throws CudaException {
    Machine real =
        new Machine(
            Platform.LINUX,
            Map.of(
                "PATH",
                System.getenv("PATH"),
                "XDG_CONFIG_HOME",
                root.toString(),
                "XDG_CACHE_HOME",
                CACHE.toString()));
    List<ListedCollection> usable =
        new ToolCollections(real).list().stream().filter(row -> row.tools().isPresent()).toList();
    assertThat(usable).isNotEmpty();
    return usable;
  }

  public Path write(String path, String text) throws IOException {
    Path file = root.resolve(path);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  public Path script(String path, String body) throws IOException {
    Path file = write(path, "#!/bin/sh\n" + body + "\n");
    assertThat(file.toFile().setExecutable(true)).isTrue();
    return file;
  }

  public Outcome run(Path folder, String... command) throws CudaException {
    return run(List.of(new Plan(List.of(command), folder, Map.of())));
  }

  /** Executes plans until one fails, and joins their output. */
  public Outcome run(List<Plan> plans) throws CudaException {
    StringBuilder output = new StringBuilder();
    for (Plan plan : plans) {
      Outcome outcome = Outcome.of(plan, machine(), Duration.ofMinutes(5));
      output.append(outcome.output());
      if (!outcome.succeeded()) {
        return new Outcome(outcome.status(), output.toString(), outcome.timedOut());
      }
    }
    return new Outcome(0, output.toString(), false);
  }

  /** The output of a command that must succeed. */
  public String output(Path folder, String... command) throws CudaException {
    Outcome outcome = run(folder, command);
    assertThat(outcome.succeeded()).as(outcome.output()).isTrue();
    return outcome.output();
  }
}
