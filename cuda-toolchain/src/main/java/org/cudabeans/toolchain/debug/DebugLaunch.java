package org.cudabeans.toolchain.debug;

import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.cudabeans.emulator.EmulatorRuntime;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.plan.Outcome;
import org.cudabeans.toolchain.plan.Plan;
import org.cudabeans.toolchain.store.AtomicFiles;
import org.cudabeans.toolchain.store.CacheKey;
import org.cudabeans.toolchain.store.Folders;
import org.cudabeans.toolchain.toolkit.Toolkit;

/**
 * How a program is started under its debugger: gdb for the emulator, and cuda-gdb for a GPU.
 *
 * @param debugger the program and its options
 */
public record DebugLaunch(Plan program, List<String> debugger, boolean emulated) {
  /** A step leads neither into the code that nvcc writes for a launch, nor into its headers. */
  private static final List<String> SKIPPED =
      List.of("*.stub.c", "*-linux/include/*", "*-linux/include/crt/*");

  /** Keeps the terminal for the program, and gives the debugger two named pipes. */
  private static final String ON_PIPES =
      "commands=$1 output=$2 debugger=$3; shift 3; terminal=$(tty); exec \"$debugger\" --tty=\"$terminal\" \"$@\" <\"$commands\" >\"$output\"";

  /** What the two ends of a session on pipes do. Both block. */
  public interface Ends {
    /** Executes the plan on a terminal of its own. */
    int execute(Plan debugger) throws CudaException, InterruptedException;

    /** Gives the program's status. */
    int converse(InputStream output, OutputStream commands) throws CudaException;
  }

  public static DebugLaunch emulated(Plan program, Machine machine, boolean checked)
      throws CudaException {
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
        checked ? program.with(Map.of("CUDABEANS_CHECK", "1")) : program, debugger, true);
  }

  public static DebugLaunch onGpu(Plan program, Machine machine, Toolkit toolkit)
      throws CudaException {
    return new DebugLaunch(
        program,
        List.of(toolkit.requireProgram("cuda-gdb", "cuda-gdb", machine).toString()),
        false);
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

  /** Runs a session in which the program has a terminal, and gives the program's status. */
  public int onPipes(Machine machine, Ends ends) throws CudaException, InterruptedException {
    try {
      Path folder = Files.createTempDirectory("cudabeans-debug");
      try {
        return onPipes(folder.resolve("commands"), folder.resolve("output"), machine, ends);
      } finally {
        Folders.delete(folder);
      }
    } catch (IOException e) {
      throw new CudaException("Cannot connect to the debugger", e);
    }
  }

  private int onPipes(Path commands, Path output, Machine machine, Ends ends)
      throws CudaException, InterruptedException, IOException {
    Outcome made =
        Outcome.of(
            new Plan(
                List.of("mkfifo", commands.toString(), output.toString()),
                program.folder(),
                Map.of()),
            machine,
            Duration.ofSeconds(20));
    if (!made.succeeded()) {
      throw new IOException(made.output().strip());
    }
    FutureTask<Integer> session =
        new FutureTask<>(
            () -> {
              try (OutputStream toDebugger = new FileOutputStream(commands.toFile());
                  InputStream fromDebugger = new FileInputStream(output.toFile())) {
                return ends.converse(fromDebugger, toDebugger);
              }
            });
    Thread thread = new Thread(session, "CUDA debugger");
    thread.setDaemon(true);
    thread.start();
    Plan plain = forSession();
    List<String> command =
        new ArrayList<>(
            List.of("/bin/sh", "-c", ON_PIPES, "sh", commands.toString(), output.toString()));
    command.addAll(plain.arguments());
    try {
      ends.execute(new Plan(command, plain.folder(), plain.environment()));
    } finally {
      // If the debugger never started, the session is still waiting to open the pipes.
      for (thread.join(10); thread.isAlive(); thread.join(10)) {
        new RandomAccessFile(commands.toFile(), "rw").close();
        new RandomAccessFile(output.toFile(), "rw").close();
      }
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
