package org.cudabeans.cli;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.diagnostics.Diagnostic;
import org.cudabeans.toolchain.plan.ExitStatus;
import org.cudabeans.toolchain.plan.Plan;
import org.cudabeans.toolchain.plan.ProcessTree;

/** Executes plans in the user's terminal. Standard output belongs to the program alone. */
final class Terminal {
  private static final Path WORKING_FOLDER = Path.of("").toAbsolutePath();

  private Terminal() {}

  static Path workingFolder() {
    return WORKING_FOLDER;
  }

  static void notice(String text) {
    System.err.println(text);
  }

  static void error(String text) {
    System.err.println("cudabeans: error: " + text);
  }

  /** Executes plans until one fails, with their output on standard error. Returns its status. */
  static int build(List<Plan> plans) throws CudaException, InterruptedException {
    for (Plan plan : plans) {
      Process process = start(plan, builder(plan).redirectErrorStream(true));
      try (BufferedReader output = process.inputReader(StandardCharsets.UTF_8)) {
        process.getOutputStream().close();
        for (String line = output.readLine(); line != null; line = output.readLine()) {
          notice(Diagnostic.parse(line).map(found -> format(found, plan.folder())).orElse(line));
        }
      } catch (IOException e) {
        throw new CudaException("Cannot read the output of " + plan.arguments().get(0), e);
      }
      if (process.waitFor() != 0) {
        return process.exitValue();
      }
    }
    return 0;
  }

  /** Gives the terminal to the program and returns its status. */
  static int run(Plan plan) throws CudaException, InterruptedException {
    int status = start(plan, builder(plan).inheritIO()).waitFor();
    ExitStatus.signal(status)
        .filter(signal -> !signal.startsWith("SIGPIPE"))
        .ifPresent(signal -> notice("cudabeans: the program was ended by " + signal));
    return status;
  }

  /** The form that editors and CI tools read, with a path that is valid where the user stands. */
  private static String format(Diagnostic diagnostic, Path buildFolder) {
    Path file = buildFolder.resolve(diagnostic.file()).normalize();
    Path shown = file.startsWith(WORKING_FOLDER) ? WORKING_FOLDER.relativize(file) : file;
    return "%s:%s: %s: %s"
        .formatted(shown, diagnostic.line(), diagnostic.severity(), diagnostic.text());
  }

  private static ProcessBuilder builder(Plan plan) {
    return Workbench.shared().machine().processBuilder(plan);
  }

  private static Process start(Plan plan, ProcessBuilder builder) throws CudaException {
    Process process;
    try {
      process = builder.start();
    } catch (IOException e) {
      throw new CudaException("Cannot start " + plan.arguments().get(0), e);
    }
    // A signal sent to us alone, as by "timeout", must not leave the child running.
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  if (process.isAlive()) {
                    ProcessTree.kill(process.toHandle());
                  }
                }));
    return process;
  }
}
