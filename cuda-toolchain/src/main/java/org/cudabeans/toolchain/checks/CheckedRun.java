package org.cudabeans.toolchain.checks;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.plan.Plan;
import org.cudabeans.toolchain.site.Scratch;
import org.cudabeans.toolchain.site.Site;
import org.cudabeans.toolchain.toolkit.Toolkit;
import org.jspecify.annotations.Nullable;

/**
 * Runs a program under the emulator's checks or, on a GPU, under each of compute-sanitizer's tools.
 */
public final class CheckedRun {
  private static final String SANITIZER = "compute-sanitizer";
  private static final List<String> LATER_TOOLS = List.of("racecheck", "initcheck", "synccheck");
  private static final List<String> SANITIZER_OPTIONS =
      List.of(
          "--strip-paths=no",
          "--demangle=simple",
          "--print-limit=10000",
          "--report-api-errors=no",
          "--require-cuda-init=no");

  /** What executes the plans. Each method blocks. */
  public interface Executor {
    /** Runs the program for the user, with its input and output, and gives its status. */
    int run(Plan plan) throws CudaException, InterruptedException;

    /** Runs it once more, with no input and with its output hidden. */
    void repeat(Plan plan, String notice) throws CudaException, InterruptedException;

    /** Shows a line of a finding that the program has not printed itself. */
    void print(String line);
  }

  /**
   * How a run ended.
   *
   * @param status the program's own or, if that is 0, 1 when there are findings
   */
  public record Result(int status, List<Finding> findings) {}

  private final Plan program;
  private final Site site;
  private final @Nullable Path sanitizer;

  private CheckedRun(Plan program, Site site, @Nullable Path sanitizer) {
    this.program = program;
    this.site = site;
    this.sanitizer = sanitizer;
  }

  public static CheckedRun emulated(Plan program, Site site) {
    return new CheckedRun(program, site, null);
  }

  public static CheckedRun onGpu(Plan program, Site site, Toolkit toolkit) throws CudaException {
    return new CheckedRun(
        program, site, site.requireProgram(toolkit, SANITIZER, "cuda-sanitizer-api"));
  }

  public Result execute(Executor executor) throws CudaException, InterruptedException {
    try (Scratch logs = Scratch.on(site)) {
      Result result =
          sanitizer == null
              ? emulate(executor, logs.folder().resolve("findings"))
              : sanitize(executor, sanitizer, logs.folder());
      return new Result(
          result.status() == 0 && !result.findings().isEmpty() ? 1 : result.status(),
          result.findings());
    }
  }

  private Result emulate(Executor executor, Path log) throws CudaException, InterruptedException {
    site.disk().write(log, "");
    int status = executor.run(program.with(Map.of("CUDABEANS_CHECK", log.toString())));
    return new Result(status, Finding.parse(read(log)));
  }

  private Result sanitize(Executor executor, Path tool, Path logs)
      throws CudaException, InterruptedException {
    Path log = logs.resolve("memcheck");
    int status =
        executor.run(under(tool, log, "--tool=memcheck", "--leak-check=full", "--padding=512"));
    List<Finding> findings = new ArrayList<>(SanitizerLog.parse(read(log)));
    // The first bad access ends all of a program's work on the GPU, and so misleads the other
    // tools.
    boolean faulted = findings.stream().anyMatch(finding -> finding.kind() != Kind.LEAK);
    findings.removeIf(finding -> status != 0 && finding.kind() == Kind.LEAK);
    if (!faulted) {
      for (String name : LATER_TOOLS) {
        log = logs.resolve(name);
        executor.repeat(
            under(tool, log, "--tool=" + name), "Running again under " + SANITIZER + "'s " + name);
        findings.addAll(SanitizerLog.parse(read(log)));
      }
    }
    findings.forEach(finding -> finding.lines().forEach(executor::print));
    return new Result(status, findings);
  }

  private Plan under(Path tool, Path log, String... options) {
    List<String> command = new ArrayList<>(List.of(tool.toString()));
    command.addAll(List.of(options));
    command.addAll(SANITIZER_OPTIONS);
    command.add("--log-file=" + log.toString().replace("%", "%%"));
    command.addAll(program.arguments());
    return new Plan(command, program.folder(), program.environment());
  }

  private String read(Path log) throws CudaException {
    return site.mirror().here(site.disk().text(log));
  }
}
