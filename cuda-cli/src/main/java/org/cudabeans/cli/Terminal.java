package org.cudabeans.cli;

import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.advice.Advisor;
import org.cudabeans.toolchain.build.Planner;
import org.cudabeans.toolchain.checks.CheckedRun;
import org.cudabeans.toolchain.diagnostics.BuildOutput;
import org.cudabeans.toolchain.diagnostics.Diagnostic;
import org.cudabeans.toolchain.plan.ExitStatus;
import org.cudabeans.toolchain.plan.Plan;
import org.cudabeans.toolchain.plan.ProcessTree;
import org.cudabeans.toolchain.project.Target;
import org.cudabeans.toolchain.site.Mirror;
import org.cudabeans.toolchain.site.Site;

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
    System.err.println(
        Diagnostic.parse(text).map(Terminal::format).orElse("cudabeans: error: " + text));
  }

  static int build(Planner planner, boolean toRun) throws CudaException, InterruptedException {
    List<Plan> configure = planner.configure();
    Advisor advisor = planner.advisor();
    int status = execute(configure, planner, line -> advise(advisor, line));
    return status != 0
        ? status
        : execute(
            toRun ? planner.buildToRun() : planner.build(), planner, line -> advise(advisor, line));
  }

  /** Executes plans until one fails, with their output on standard error. Returns its status. */
  static int execute(List<Plan> plans, Planner planner, Consumer<String> reader)
      throws CudaException, InterruptedException {
    for (Plan plan : plans) {
      BuildOutput messages = planner.messages(plan);
      int status = execute(planner.site().reach(plan, Site.Role.TOOL), messages, reader);
      if (status != 0) {
        return planner.site().confirm(status);
      }
    }
    return 0;
  }

  /** The same for plans of no project. */
  static int execute(List<Plan> plans) throws CudaException, InterruptedException {
    int status = 0;
    for (int i = 0; i < plans.size() && status == 0; i++) {
      Plan plan = plans.get(i);
      status =
          execute(
              plan,
              new BuildOutput(
                  Workbench.shared().machine(), WORKING_FOLDER, plan.folder(), Mirror.SAME),
              line -> {});
    }
    return status;
  }

  private static int execute(Plan plan, BuildOutput messages, Consumer<String> reader)
      throws CudaException, InterruptedException {
    Process process = start(plan, builder(plan).redirectErrorStream(true), ProcessTree::killBuild);
    try (BufferedReader output = process.inputReader(StandardCharsets.UTF_8)) {
      process.getOutputStream().close();
      for (String line = output.readLine(); line != null; line = output.readLine()) {
        BuildOutput.Line read = messages.read(line);
        notice(read.diagnostic().map(Terminal::format).orElse(read.text()));
        reader.accept(line);
      }
    } catch (IOException e) {
      throw new CudaException("Cannot read the output of " + plan.arguments().get(0), e);
    }
    return process.waitFor();
  }

  /** Gives the terminal to the program and returns its status. */
  static int run(Plan program, Planner planner) throws CudaException, InterruptedException {
    Plan plan =
        planner
            .site()
            .reach(program, isInteractive() ? Site.Role.PROGRAM_ON_TERMINAL : Site.Role.PROGRAM);
    ProcessBuilder builder = builder(plan).inheritIO();
    // The emulator explains its own failures, so its programs keep standard error too.
    if (planner.options().target() == Target.GPU) {
      builder.redirectError(ProcessBuilder.Redirect.PIPE);
    }
    Process process = start(plan, builder, ProcessTree::kill);
    relay(process.getErrorStream(), planner.advisor());
    int status = planner.site().confirm(process.waitFor());
    ExitStatus.signal(status)
        .filter(signal -> !signal.startsWith("SIGPIPE"))
        .ifPresent(signal -> notice("cudabeans: the program was ended by " + signal));
    return status;
  }

  /** Whether both standard input and standard output are a terminal. */
  private static boolean isInteractive() {
    // Since Java 22 there is a console without one.
    return Stream.of("/dev/fd/0", "/dev/fd/1").map(Path::of).allMatch(Terminal::isTerminal);
  }

  private static boolean isTerminal(Path stream) {
    try {
      return stream.toRealPath().toString().matches("/dev/(pts/|tty).*");
    } catch (IOException pipeOrClosed) {
      return false;
    }
  }

  static int debug(Plan debugger, Site site) throws CudaException, InterruptedException {
    return site.confirm(
        interact(site.reach(debugger, isInteractive() ? Site.Role.DEBUGGER : Site.Role.PROGRAM)));
  }

  /** Gives the terminal to a tool, and returns its status. */
  static int interact(Plan plan) throws CudaException, InterruptedException {
    return start(plan, builder(plan).inheritIO(), ProcessTree::kill).waitFor();
  }

  static CheckedRun.Executor checker(Planner planner) {
    return new CheckedRun.Executor() {
      @Override
      public int run(Plan plan) throws CudaException, InterruptedException {
        return Terminal.run(plan, planner);
      }

      @Override
      public void repeat(Plan program, String notice) throws CudaException, InterruptedException {
        notice(notice);
        Plan plan = planner.site().reach(program, Site.Role.PROGRAM);
        planner
            .site()
            .confirm(
                start(
                        plan,
                        Workbench.shared().machine().silentProcessBuilder(plan),
                        ProcessTree::kill)
                    .waitFor());
      }

      @Override
      public void print(String line) {
        notice(line);
      }
    };
  }

  /**
   * Copies a program's standard error byte for byte, with advice after the lines that call for it.
   */
  private static void relay(InputStream errors, Advisor advisor) throws CudaException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    byte[] chunk = new byte[8192];
    try {
      for (int count = errors.read(chunk); count >= 0; count = errors.read(chunk)) {
        System.err.write(chunk, 0, count);
        System.err.flush();
        for (int i = 0; i < count; i++) {
          if (chunk[i] == '\n') {
            advise(advisor, line.toString(StandardCharsets.UTF_8));
            line.reset();
          } else if (line.size() < chunk.length) {
            line.write(chunk[i]);
          }
        }
      }
    } catch (IOException e) {
      throw new CudaException("Cannot read the program's standard error", e);
    }
  }

  private static void advise(Advisor advisor, String line) {
    advisor.read(line).ifPresent(advice -> notice("cudabeans: note: " + advice.text()));
  }

  /** The form that editors and CI tools read, with a path that is valid where the user stands. */
  private static String format(Diagnostic diagnostic) {
    Path file = Path.of(diagnostic.file());
    Path shown = file.startsWith(WORKING_FOLDER) ? WORKING_FOLDER.relativize(file) : file;
    return "%s:%s: %s: %s"
        .formatted(shown, diagnostic.line(), diagnostic.severity(), diagnostic.text());
  }

  private static ProcessBuilder builder(Plan plan) {
    return Workbench.shared().machine().processBuilder(plan);
  }

  private static Process start(Plan plan, ProcessBuilder builder, Consumer<ProcessHandle> kill)
      throws CudaException {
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
                    kill.accept(process.toHandle());
                  }
                }));
    return process;
  }
}
