package org.cudabeans.toolchain.debug;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.cudabeans.emulator.EmulatorRuntime;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.host.Resources;
import org.cudabeans.toolchain.plan.Outcome;
import org.cudabeans.toolchain.plan.Plan;
import org.cudabeans.toolchain.plan.ProcessTree;
import org.cudabeans.toolchain.site.Scratch;
import org.cudabeans.toolchain.site.Site;
import org.cudabeans.toolchain.store.AtomicFiles;
import org.cudabeans.toolchain.store.CacheKey;
import org.cudabeans.toolchain.toolkit.Toolkit;

/**
 * How a program is started under its debugger: gdb for the emulator, and cuda-gdb for a GPU.
 *
 * @param debugger the program and its options
 */
public record DebugLaunch(Site site, Plan program, List<String> debugger, boolean emulated) {
  /** A step leads neither into the code that nvcc writes for a launch, nor into its headers. */
  private static final List<String> SKIPPED =
      List.of("*.stub.c", "*-linux/include/*", "*-linux/include/crt/*");

  /** Joins its own streams to the other ends of those pipes, which may be on another machine. */
  private static final String LINK = "exec 3<&0; cat <&3 >\"$1\" 2>&1 & exec cat \"$2\"";

  private static final int LAST_WORDS_MILLISECONDS = 2000;

  /** What the two ends of a session on pipes do. Both block. */
  public interface Ends {
    /** Executes the plan on a terminal of its own. */
    int execute(Plan debugger) throws CudaException, InterruptedException;

    /** Gives the program's status. */
    int converse(InputStream output, OutputStream commands) throws CudaException;
  }

  public static DebugLaunch emulated(Plan program, Site site, boolean checked)
      throws CudaException {
    Machine machine = site.machine();
    Path gdb =
        machine
            .program("gdb")
            .orElseThrow(
                () ->
                    new CudaException(
                        "Debugging under emu=1 needs gdb: install it with \"sudo apt install gdb\"."));
    if (!Outcome.of(
            new Plan(
                List.of(gdb.toString(), "-nx", "-batch", "-ex", "python pass"),
                program.folder(),
                Map.of()),
            machine,
            Duration.ofSeconds(20))
        .succeeded()) {
      throw new CudaException(
          gdb
              + " cannot run Python scripts, which debugging under emu=1 needs: install the full gdb with \"sudo apt install gdb\".");
    }
    List<String> debugger = List.of(gdb.toString(), "-x", installScripts(machine).toString());
    return new DebugLaunch(
        site, checked ? program.with(Map.of("CUDABEANS_CHECK", "1")) : program, debugger, true);
  }

  public static DebugLaunch onGpu(Plan program, Site site, Toolkit toolkit) throws CudaException {
    Path debugger = site.requireProgram(toolkit, "cuda-gdb", "cuda-gdb");
    return new DebugLaunch(site, program, List.of(debugger.toString()), false);
  }

  private static Path installScripts(Machine machine) throws CudaException {
    Map<String, String> scripts = EmulatorRuntime.gdbScripts();
    Path folder = machine.cacheFolder().resolve("gdb").resolve(new CacheKey().add(scripts).name());
    try {
      for (Map.Entry<String, String> script : scripts.entrySet()) {
        AtomicFiles.write(folder.resolve(script.getKey()), script.getValue());
      }
    } catch (IOException e) {
      throw new CudaException("Cannot write the debugger's scripts to " + folder, e);
    }
    return folder.resolve(scripts.keySet().iterator().next());
  }

  /** The debugger at its own prompt. */
  public Plan atPrompt() {
    return with(emulated ? List.of("-ex", "cuda-load") : List.of());
  }

  /**
   * The debugger with its machine interface on its standard streams, for a {@link DebugSession}.
   */
  public Plan forSession() {
    return with(List.of("-nx", "--interpreter=mi3"));
  }

  private Plan with(List<String> options) {
    List<String> command = new ArrayList<>(debugger);
    // A kernel in a library may not be loaded yet.
    command.addAll(List.of("-q", "-ex", "set breakpoint pending on"));
    SKIPPED.forEach(
        files -> command.addAll(List.of("-ex", "pipe skip -gfile " + files + " | true")));
    command.addAll(options);
    command.add("--args");
    command.addAll(program.arguments());
    // Debug information is never fetched from the network.
    return new Plan(command, program.folder(), program.environment())
        .with(Map.of("DEBUGINFOD_URLS", ""));
  }

  /**
   * Runs a session in which the program has a terminal, and gives the program's status.
   *
   * @param local this machine
   */
  public int onPipes(Machine local, Ends ends) throws CudaException, InterruptedException {
    try (Scratch scratch = Scratch.on(site)) {
      List<String> pipes =
          Stream.of("commands", "output")
              .map(name -> scratch.folder().resolve(name).toString())
              .toList();
      Outcome made = site.ask(script("mkfifo \"$@\"", pipes), Duration.ofSeconds(20));
      if (!made.succeeded()) {
        throw new IOException(made.output().strip());
      }
      Process link =
          local
              .processBuilder(site.reach(script(LINK, pipes), Site.Role.BESIDE_DEBUGGER))
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start();
      Plan plain = forSession();
      List<String> arguments = Stream.concat(pipes.stream(), plain.arguments().stream()).toList();
      return converse(
          script(Resources.text(DebugLaunch.class, "on-pipes"), arguments)
              .with(plain.environment()),
          link,
          ends);
    } catch (IOException e) {
      throw new CudaException("Cannot connect to the debugger", e);
    }
  }

  private Plan script(String text, List<String> arguments) {
    return new Plan(
        Stream.concat(Stream.of("/bin/sh", "-c", text, "sh"), arguments.stream()).toList(),
        program.folder(),
        Map.of());
  }

  private static int converse(Plan debugger, Process link, Ends ends)
      throws CudaException, InterruptedException {
    FutureTask<Integer> session =
        new FutureTask<>(() -> ends.converse(link.getInputStream(), link.getOutputStream()));
    Thread thread = new Thread(session, "CUDA debugger");
    thread.setDaemon(true);
    thread.start();
    try {
      ends.execute(debugger);
      thread.join(LAST_WORDS_MILLISECONDS);
    } finally {
      // If the debugger never started, the link is still waiting to open the pipes.
      ProcessTree.kill(link.toHandle());
      link.destroy();
    }
    try {
      return session.get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof CudaException failure
          ? failure
          : new CudaException("The connection to the debugger broke: " + e.getCause());
    }
  }
}
