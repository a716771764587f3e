package org.cudabeans.toolchain.plan;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.host.Machine;

/**
 * What a short helper process left behind.
 *
 * @param output standard output and standard error together
 */
public record Outcome(int status, String output, boolean timedOut) {
  private static final int MAX_OUTPUT_BYTES = 16 << 20;
  private static final int CANNOT_START = 127;

  public boolean succeeded() {
    return status == 0 && !timedOut;
  }

  /** Executes {@code plan} with no input. Blocks; a process past {@code limit} is killed. */
  public static Outcome of(Plan plan, Machine machine, Duration limit) throws CudaException {
    Process process;
    try {
      process = machine.processBuilder(plan).redirectErrorStream(true).start();
      process.getOutputStream().close();
    } catch (IOException e) {
      return new Outcome(CANNOT_START, String.valueOf(e.getMessage()), false);
    }
    FutureTask<Outcome> finished = new FutureTask<>(() -> await(process));
    Thread reader = new Thread(finished, "CudaBeans tool output");
    reader.setDaemon(true);
    reader.start();
    try {
      return finished.get(limit.toMillis(), TimeUnit.MILLISECONDS);
    } catch (TimeoutException e) {
      return new Outcome(-1, "No answer in " + limit.toSeconds() + " seconds.", true);
    } catch (ExecutionException e) {
      return new Outcome(-1, String.valueOf(e.getMessage()), false);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CudaException("Stopped.");
    } finally {
      if (process.isAlive()) {
        ProcessTree.kill(process.toHandle());
      }
    }
  }

  private static Outcome await(Process process) throws IOException, InterruptedException {
    try (InputStream out = process.getInputStream()) {
      String output = new String(out.readNBytes(MAX_OUTPUT_BYTES), StandardCharsets.UTF_8);
      out.transferTo(OutputStream.nullOutputStream());
      return new Outcome(process.waitFor(), output, false);
    }
  }
}
