package org.cudabeans.application.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One test's user: their settings, environment and files, kept under target/ui-tests. */
public final class Sandbox {
  public static final Path INSTALLATION = Path.of(System.getProperty("cudabeans.installation"));
  public static final Path LAUNCHER = INSTALLATION.resolve("bin/cudabeans");
  private static final Path ROOT = INSTALLATION.resolveSibling("ui-tests");

  /** Shared by the tests of one run, so that the emulator's runtime is compiled once. */
  private static final Path CACHE = ROOT.resolve("cache");

  private static boolean used;

  private final Path folder;
  private final Map<String, String> environment = new HashMap<>(System.getenv());

  Sandbox(String name) throws IOException {
    if (!used) {
      delete(ROOT);
      used = true;
    }
    delete(ROOT.resolve(name));
    folder = Files.createDirectories(ROOT.resolve(name));
    delete(ideCache());
    environment.put("XDG_CONFIG_HOME", folder.resolve("config").toString());
    environment.put("XDG_CACHE_HOME", CACHE.toString());
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    // No GPU, whatever the machine has.
    environment.put("CUDA_VISIBLE_DEVICES", "-1");
    environment.remove("DISPLAY");
    // Java announces these on standard error.
    environment.remove("JAVA_TOOL_OPTIONS");
    environment.remove("_JAVA_OPTIONS");
  }

  public Path folder() {
    return folder;
  }

  public Path ideCache() {
    return CACHE.resolve("cudabeans/ide");
  }

  public Path ideLog() {
    return folder.resolve("config/cudabeans/ide/var/log/messages.log");
  }

  /** Changes apply to what is started afterwards. */
  public Map<String, String> environment() {
    return environment;
  }

  /** Makes a trusted project with the command line, which is quicker than the wizard. */
  public Path newProject(String name) throws IOException, InterruptedException {
    Path project = folder.resolve(name);
    Result result = run(folder, LAUNCHER.toString(), "new", project.toString());
    assertThat(result.status()).as(result.output()).isZero();
    return project;
  }

  /** A project whose program is {@code source}. */
  public Path newProject(String name, String source) throws IOException, InterruptedException {
    Path project = newProject(name);
    Files.delete(project.resolve("vector_add.cu"));
    Files.writeString(project.resolve("main.cu"), source);
    return project;
  }

  public record Result(int status, String output) {}

  /** Runs a command as this user would in a terminal. */
  public Result run(Path workingFolder, String... command)
      throws IOException, InterruptedException {
    Process process = processBuilder(List.of(command)).directory(workingFolder.toFile()).start();
    process.getOutputStream().close();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Result(process.waitFor(), output);
  }

  public ProcessBuilder processBuilder(List<String> command) {
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().clear();
    builder.environment().putAll(environment);
    return builder.directory(folder.toFile());
  }

  private static void delete(Path tree) throws IOException {
    if (Files.exists(tree)) {
      try (Stream<Path> files = Files.walk(tree)) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(file);
        }
      }
    }
  }
}
