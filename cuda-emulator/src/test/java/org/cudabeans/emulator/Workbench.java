package org.cudabeans.emulator;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Builds CUDA programs with the real nvcc against the emulator, and runs them. */
public final class Workbench {
  static final Path PROGRAMS = Path.of("src/test/resources/programs").toAbsolutePath();
  static final List<String> JAVA =
      List.of(
          Path.of(System.getProperty("java.home"), "bin", "java").toString(),
          "-cp",
          Path.of("target/classes").toAbsolutePath().toString());
  static final int GIVE_UP_STATUS = 70;

  enum Mode {
    RELEASE("-lineinfo", "-Xcompiler=-g1"),
    DEBUG("-g", "-G"),
    FAST_MATH("-lineinfo", "--use_fast_math");

    final List<String> flags;

    Mode(String... flags) {
      this.flags = List.of(flags);
    }

    List<String> executors() {
      return this == DEBUG ? List.of("threads") : List.of("threads", "warps");
    }
  }

  record Outcome(int status, String out, String errors) {}

  private static final String FLAGS_MARK = "// nvcc: ";

  private static Workbench common;
  private final Map<List<?>, FutureTask<Path>> builds = new ConcurrentHashMap<>();

  private final Path folder;
  final Path library;

  Workbench(Path folder, List<String> java) throws Exception {
    this.folder = folder;
    library = EmulatorRuntime.library(request(java), message -> {});
    Path libraries = Files.createDirectories(folder.resolve("lib"));
    Files.copy(library, libraries.resolve("libcudart.so"), StandardCopyOption.REPLACE_EXISTING);
  }

  /** One for all tests that leave the cache alone. */
  static synchronized Workbench common() throws Exception {
    if (common == null) {
      common =
          new Workbench(
              Files.createDirectories(Path.of("target/workbench").toAbsolutePath()), JAVA);
    }
    return common;
  }

  RuntimeRequest request(List<String> java) throws Exception {
    return new RuntimeRequest(
        List.of(includeFolder()), hostCompiler(), folder.resolve("cache"), java);
  }

  public static Path includeFolder() throws Exception {
    String plan = run(Map.of(), List.of("nvcc", "--dryrun", "-c", "any.cu")).errors();
    Matcher include = Pattern.compile(" INCLUDES=\"-I([^\"]+)\"").matcher(plan);
    return Path.of(include.find() ? include.group(1) : "/usr/include");
  }

  static Path hostCompiler() throws Exception {
    return Path.of(run(Map.of(), List.of("sh", "-c", "command -v g++")).out().strip());
  }

  /** Builds sources that are named relative to {@link #PROGRAMS}, or by an absolute path. */
  Path build(Mode mode, String... sources) throws Exception {
    FutureTask<Path> build =
        builds.computeIfAbsent(
            List.of(mode, List.of(sources)),
            key -> new FutureTask<>(() -> buildAfresh(mode, sources)));
    build.run();
    return build.get();
  }

  /** Builds a program as nvcc alone would, with the flags that its first line asks for. */
  Path buildWhole(Mode mode, String name) throws Exception {
    Path source = PROGRAMS.resolve(name + ".cu");
    List<String> arguments =
        new ArrayList<>(List.of("-std=c++17", "--extended-lambda", "--no-compress", "-arch=sm_80"));
    String first = Files.readAllLines(source).get(0);
    if (!first.startsWith(FLAGS_MARK)) {
      return build(mode, name + ".cu");
    }
    arguments.addAll(List.of(first.substring(FLAGS_MARK.length()).split(" ")));
    arguments.addAll(mode.flags);
    arguments.add(source.toString());
    return nvcc(folder.resolve(name + "-" + mode), arguments);
  }

  private Path buildAfresh(Mode mode, String... sources) throws Exception {
    Path scratch =
        Files.createDirectories(folder.resolve(Path.of(sources[0]).getFileName() + "-" + mode));
    Path program = scratch.resolve("program");
    List<String> link = new ArrayList<>(List.of("g++", "-o", program.toString()));
    for (String source : sources) {
      String object = scratch.resolve(link.size() + ".o").toString();
      List<String> nvcc =
          new ArrayList<>(
              List.of(
                  "nvcc",
                  "-std=c++17",
                  "--extended-lambda",
                  "--no-compress",
                  "-gencode",
                  "arch=compute_80,code=compute_80"));
      nvcc.addAll(mode.flags);
      nvcc.addAll(List.of("-c", PROGRAMS.resolve(source).toString(), "-o", object));
      succeed(nvcc);
      link.add(object);
    }
    link.add(library.toString());
    succeed(link);
    return program;
  }

  /** Runs nvcc with the emulator in the place of its shared runtime. */
  Path nvcc(Path output, List<String> arguments) throws Exception {
    Path libraries = folder.resolve("lib");
    List<String> command =
        new ArrayList<>(
            List.of("nvcc", "-cudart=shared", "-L" + libraries, "-o", output.toString()));
    command.addAll(arguments);
    succeed(command);
    return output;
  }

  /** What a GPU printed for the program. */
  static String expected(String name) throws IOException {
    return Files.readString(PROGRAMS.resolve(name + ".expected"));
  }

  public static void succeed(List<String> command) throws Exception {
    Outcome outcome = run(Map.of(), command);
    assertThat(outcome.status()).as("%s%n%s", command, outcome.errors()).isZero();
  }

  static Outcome run(Path program, String... arguments) throws Exception {
    return runOn("either", program, arguments);
  }

  static Outcome runOn(String executor, Path program, String... arguments) throws Exception {
    return run(Map.of("CUDABEANS_EXECUTOR", executor), program, arguments);
  }

  static Outcome runChecked(Path program, String... arguments) throws Exception {
    return run(Map.of("CUDABEANS_CHECK", "1"), program, arguments);
  }

  private static Outcome run(Map<String, String> environment, Path program, String... arguments)
      throws Exception {
    return run(
        environment, Stream.concat(Stream.of(program.toString()), Stream.of(arguments)).toList());
  }

  static Outcome run(Map<String, String> environment, List<String> command) throws Exception {
    Path out = Files.createTempFile(Path.of("target"), "out", null);
    Path errors = Files.createTempFile(Path.of("target"), "errors", null);
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectOutput(out.toFile()).redirectError(errors.toFile());
    builder.environment().putAll(environment);
    Process process = builder.start();
    try {
      assertThat(process.waitFor(3, TimeUnit.MINUTES)).as("%s ends", command).isTrue();
      return new Outcome(process.exitValue(), Files.readString(out), Files.readString(errors));
    } finally {
      process.destroyForcibly();
      Files.delete(out);
      Files.delete(errors);
    }
  }
}
