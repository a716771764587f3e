package org.cudabeans.toolchain.remote;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.host.PlainCache;
import org.cudabeans.toolchain.host.Resources;
import org.cudabeans.toolchain.plan.Outcome;
import org.cudabeans.toolchain.plan.Plan;
import org.cudabeans.toolchain.plan.ProcessTree;
import org.cudabeans.toolchain.store.LocalDisk;
import org.jspecify.annotations.Nullable;

/**
 * A shell on the host that answers one job's questions. When it is closed, or stops hearing from
 * us, it ends all that the job has left running. Thread-safe.
 */
final class Agent {
  private static final int HEARTBEAT_SECONDS = 10;
  private static final int CLEAN_UP_SECONDS = 5;
  private static final Outcome GONE = new Outcome(-1, "", false);
  static final Pattern FULL =
      Pattern.compile("No space left on device|Disk quota exceeded|File too large");

  private final String mark = UUID.randomUUID().toString().substring(0, 13);
  private final BlockingQueue<Outcome> replies = new LinkedBlockingQueue<>();
  private final Object writing = new Object();
  private final Ssh ssh;
  private volatile @Nullable Process process;
  private volatile boolean closed;

  Agent(Ssh ssh) {
    this.ssh = ssh;
  }

  /** Tells this job's processes and files from those of others. */
  String mark() {
    return mark;
  }

  /** Blocks until the user is logged in. */
  void connect(Optional<Prompts> prompts) throws CudaException {
    try (Askpass askpass =
        prompts.isPresent() ? new Askpass(ssh.machine(), prompts.get(), this::abort) : null) {
      Plan login = ssh.login().with(askpass == null ? Map.of() : askpass.environment());
      Path errors = Files.createTempFile(PlainCache.privateFolder(ssh.machine()), "ssh", ".log");
      try {
        // A pipe would be held open by the connection, which outlives this job.
        start(ssh.machine().processBuilder(login).redirectError(errors.toFile()));
        if (nextReply().equals(GONE)) {
          throw closed
              ? new CudaException("The login to " + ssh.host().name() + " was cancelled.")
              : ssh.refusal(new LocalDisk().text(errors));
        }
      } finally {
        Files.delete(errors);
      }
    } catch (IOException e) {
      throw new CudaException("Cannot start ssh", e);
    }
  }

  private void start(ProcessBuilder builder) throws IOException {
    Process started = builder.start();
    process = started;
    // As one command, so that the shell leaves what follows to the script.
    send("{\nset -- " + mark + "\n" + Resources.text(Agent.class, "agent") + "}\n");
    for (Runnable task : List.<Runnable>of(() -> listen(started), () -> beat(started))) {
      Thread thread = new Thread(task, "CudaBeans host " + ssh.host().name());
      thread.setDaemon(true);
      thread.start();
    }
  }

  /** Names the job's folder, which is removed at the end. */
  void adopt(Path jobFolder) {
    send(jobFolder + "\n");
  }

  /** Runs bash commands, which end at the first that fails, and gives what they printed. */
  String require(String commands, String attempt) throws CudaException {
    Outcome outcome = run("set -e\n" + commands);
    if (!outcome.succeeded()) {
      throw failure(attempt, outcome.output());
    }
    return outcome.output();
  }

  CudaException failure(String attempt, String said) {
    Matcher full = FULL.matcher(said);
    return new CudaException(
        full.find()
            ? "%s on %s: the disk there is full, or your quota is used up (%s). Free some space, or give the host another folder."
                .formatted(attempt, ssh.host().name(), full.group())
            : "%s on %s: %s".formatted(attempt, ssh.host().name(), said.strip()));
  }

  synchronized Outcome run(String commands) throws CudaException {
    send(commands.getBytes(StandardCharsets.UTF_8).length + "\n" + commands);
    Outcome reply = nextReply();
    if (reply.equals(GONE)) {
      replies.add(GONE);
      throw new CudaException(
          "The connection to "
              + ssh.host().name()
              + " was lost. The host ends what was running; your files here are unchanged.");
    }
    return reply;
  }

  private Outcome nextReply() throws CudaException {
    try {
      return replies.take();
    } catch (InterruptedException e) {
      // The reply that is owed would be taken for the next one.
      abort();
      Thread.currentThread().interrupt();
      throw new CudaException("Stopped.");
    }
  }

  private void send(String text) {
    Process live = Objects.requireNonNull(process);
    synchronized (writing) {
      try {
        live.getOutputStream().write(text.getBytes(StandardCharsets.UTF_8));
        live.getOutputStream().flush();
      } catch (IOException broken) {
        // The listener finds the same, and tells whoever waits.
      }
    }
  }

  /** A reply ends with a line of the mark and its status. */
  private void listen(Process live) {
    ByteArrayOutputStream reply = new ByteArrayOutputStream();
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    Pattern end = Pattern.compile(mark + " (\\d{1,3})");
    try (InputStream in = live.getInputStream()) {
      for (int next = in.read(); next >= 0; next = in.read()) {
        if (next != '\n') {
          line.write(next);
          continue;
        }
        Matcher status = end.matcher(line.toString(StandardCharsets.UTF_8));
        if (status.matches()) {
          String output = reply.toString(StandardCharsets.UTF_8);
          replies.add(
              new Outcome(
                  Integer.parseInt(status.group(1)),
                  output.substring(0, Math.max(0, output.length() - 1)),
                  false));
          reply.reset();
        } else {
          line.write(next);
          line.writeTo(reply);
        }
        line.reset();
      }
      live.waitFor();
    } catch (IOException | InterruptedException broken) {
      // It is the same as the end.
    }
    replies.add(GONE);
  }

  private void beat(Process live) {
    try {
      while (!live.waitFor(HEARTBEAT_SECONDS, TimeUnit.SECONDS)) {
        send("0\n");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void abort() {
    closed = true;
    Process live = process;
    if (live != null) {
      ProcessTree.kill(live.toHandle());
    }
  }

  /** Waits a few seconds for the host to tidy up. */
  void close() {
    Process live = process;
    try {
      if (live != null) {
        live.getOutputStream().close();
        if (!live.waitFor(CLEAN_UP_SECONDS, TimeUnit.SECONDS)) {
          abort();
        }
      }
    } catch (IOException e) {
      abort();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
