package org.cudabeans.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.cudabeans.toolchain.host.Installation;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.host.Platform;
import org.cudabeans.toolchain.plan.Plan;

/** Types commands in a folder, with a home of their own and this machine's real tools. */
final class User {
  record Result(int status, String out, String err) {
    String succeeded() {
      assertThat(status).as(out + err).isZero();
      return out;
    }
  }

  final Map<String, String> environment = new HashMap<>();
  private final Path folder;
  private String input = "";

  User(Path folder) {
    this.folder = folder;
    environment.put("PATH", System.getenv("PATH"));
    environment.put("LC_ALL", "C.UTF-8");
    environment.put("HOME", folder.resolve("home").toString());
    environment.put("XDG_CACHE_HOME", Path.of("target/test cache ü").toAbsolutePath().toString());
    environment.put("CUDABEANS_SYSROOT", folder.toString());
    environment.put("CUDA_VISIBLE_DEVICES", "-1");
  }

  User typing(String text) {
    input = text;
    return this;
  }

  /** Leaves only the named programs of this machine on PATH. */
  User withOnly(String... programs) throws IOException {
    Path bin = Files.createDirectories(folder.resolve("bin"));
    for (String program : programs) {
      Files.createSymbolicLink(
          bin.resolve(program), Machine.current().program(program).orElseThrow());
    }
    environment.put("PATH", bin.toString());
    return this;
  }

  Path write(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  void script(String name, String body) throws IOException {
    assertThat(write(name, "#!/bin/sh\n" + body + "\n").toFile().setExecutable(true, false))
        .isTrue();
  }

  Result cudabeans(String... arguments) throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(Installation.current().childCommand(List.of(), Main.class.getName()));
    command.addAll(List.of(arguments));
    return execute(command);
  }

  Result execute(List<String> command) throws IOException, InterruptedException {
    Path out = write("streams/out", "");
    Path err = write("streams/err", "");
    Process process =
        new Machine(Platform.LINUX, environment)
            .processBuilder(new Plan(command, folder, Map.of()))
            .redirectInput(write("streams/in", input).toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile())
            .start();
    assertThat(process.waitFor(5, TimeUnit.MINUTES)).isTrue();
    return new Result(process.exitValue(), Files.readString(out), Files.readString(err));
  }
}
