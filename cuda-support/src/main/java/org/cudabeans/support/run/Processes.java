package org.cudabeans.support.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.pty4j.PtyProcessBuilder;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.plan.Plan;
import org.cudabeans.toolchain.plan.ProcessTree;
import org.openide.modules.OnStop;
import org.openide.util.NbBundle.Messages;
import org.openide.util.RequestProcessor;

/** Executes plans with their output in a console. Each method blocks and returns the status. */
@Messages({"# {0} - program", "CannotRun=Cannot run {0}"})
record Processes(Machine machine, Console console, StopSwitch stop) {
  private static final RequestProcessor KILLING = new RequestProcessor("CUDA stop", 8);
  private static final Set<Process> RUNNING = ConcurrentHashMap.newKeySet();
  private static final int COLUMNS = 120;
  private static final int ROWS = 24;

  /** A build tool writes to a pipe, where it uses no colours, and has no input. */
  int runTool(Plan plan) throws CudaException, InterruptedException {
    try {
      Process process = machine.processBuilder(plan).redirectErrorStream(true).start();
      process.getOutputStream().close();
      return supervise(
          process,
          () -> {
            try (BufferedReader output = process.inputReader(UTF_8)) {
              output.lines().forEach(line -> console.print(line + "\n", plan.folder()));
            }
          });
    } catch (IOException e) {
      throw new CudaException(Bundle.CannotRun(plan.arguments().get(0)), e);
    }
  }

  /** The user's program gets a terminal, because through a pipe libc holds prompts back. */
  int runProgram(Plan plan) throws CudaException, InterruptedException {
    try {
      Process process =
          new PtyProcessBuilder(plan.arguments().toArray(String[]::new))
              .setDirectory(plan.folder().toString())
              .setEnvironment(machine.environmentFor(plan))
              .setRedirectErrorStream(true)
              .setInitialColumns(COLUMNS)
              .setInitialRows(ROWS)
              // No echo: the Output window shows what is typed by itself.
              .setConsole(true)
              .start();
      return supervise(process, () -> converse(process, plan));
    } catch (IOException e) {
      throw new CudaException(Bundle.CannotRun(plan.arguments().get(0)), e);
    }
  }

  private void converse(Process process, Plan plan) throws IOException {
    try (Reader output = process.inputReader(UTF_8)) {
      Keyboard keyboard = console.connectKeyboard(process.outputWriter(UTF_8));
      try {
        char[] buffer = new char[8192];
        for (int count = output.read(buffer); count >= 0; count = output.read(buffer)) {
          console.print(new String(buffer, 0, count), plan.folder());
        }
        // Closing the terminal would cut off a program that only closed its output.
        process.onExit().join();
      } finally {
        keyboard.disconnect();
      }
    }
  }

  private interface Transfer {
    void untilEndOfOutput() throws IOException;
  }

  private int supervise(Process process, Transfer transfer)
      throws IOException, InterruptedException {
    stop.onPress(() -> KILLING.execute(() -> kill(process)));
    RUNNING.add(process);
    try {
      transfer.untilEndOfOutput();
      return process.waitFor();
    } finally {
      stop.onPress(() -> {});
      RUNNING.remove(process);
      // Once Stop is pressed, neither the status nor a stream that broke is news.
      stop.check();
    }
  }

  private static void kill(Process process) {
    ProcessHandle.of(process.pid()).ifPresent(ProcessTree::kill);
    // For a program this signals its process group, and so reaches orphans too.
    process.destroyForcibly();
  }

  /** Nothing that the IDE started outlives it. */
  @OnStop
  public static final class OnQuit implements Runnable {
    @Override
    public void run() {
      RUNNING.forEach(Processes::kill);
    }
  }
}
