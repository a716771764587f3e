package org.cudabeans.toolchain.debug;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.cudabeans.toolchain.CudaException;
import org.jspecify.annotations.Nullable;

/** Sends commands to gdb, one at a time, and sorts what comes back. */
final class MiConnection {
  /** gdb refused a command. The message is its own. */
  static final class Refused extends CudaException {
    Refused(String message) {
      super(message);
    }
  }

  /**
   * @param running whether the command set the program going
   * @param console what it printed
   */
  record Reply(MiValue value, boolean running, String console) {}

  private final OutputStream commands;
  private final Consumer<MiRecord> news;

  // These belong to this object's lock.
  private final Deque<MiValue> stops = new ArrayDeque<>();
  private final StringBuilder console = new StringBuilder();
  private @Nullable MiRecord answer;
  private int token;
  private boolean closed;

  /** {@code news} is called on the reading thread, and must not wait. */
  MiConnection(InputStream output, OutputStream commands, Consumer<MiRecord> news) {
    this.commands = commands;
    this.news = news;
    Thread reader = new Thread(() -> readAll(output), "CUDA debugger output");
    reader.setDaemon(true);
    reader.start();
  }

  /** Waits for the answer. Callers take turns. */
  Reply send(String command) throws CudaException {
    try {
      commands.write((prepare() + command + "\n").getBytes(StandardCharsets.ISO_8859_1));
      commands.flush();
    } catch (IOException e) {
      throw gone();
    }
    return awaitAnswer();
  }

  /** Runs one of the commands of gdb's prompt. */
  Reply console(String command) throws CudaException {
    return send("-interpreter-exec console " + MiRecord.quote(command));
  }

  /** Waits until the program has stopped, and gives the report without taking it. */
  synchronized MiValue awaitStop() throws CudaException {
    await(() -> !stops.isEmpty());
    return stops.element();
  }

  synchronized @Nullable MiValue takeStop() {
    return stops.poll();
  }

  private synchronized int prepare() {
    answer = null;
    console.setLength(0);
    return ++token;
  }

  private synchronized Reply awaitAnswer() throws CudaException {
    await(() -> answer != null);
    MiRecord reply = Objects.requireNonNull(answer);
    if (reply.name().equals("error")) {
      throw new Refused(reply.value().text("msg"));
    }
    return new Reply(reply.value(), reply.name().equals("running"), console.toString());
  }

  private synchronized void await(BooleanSupplier condition) throws CudaException {
    try {
      while (!condition.getAsBoolean()) {
        if (closed) {
          throw gone();
        }
        wait();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CudaException("Stopped.");
    }
  }

  private static CudaException gone() {
    return new CudaException("The debugger ended unexpectedly, and the program with it.");
  }

  private void readAll(InputStream output) {
    try (BufferedReader lines =
        new BufferedReader(new InputStreamReader(output, StandardCharsets.ISO_8859_1))) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        MiRecord.parse(line).ifPresent(this::sort);
      }
    } catch (IOException broken) {
      // To those who wait, that is the same as the end.
    } finally {
      close();
    }
  }

  private synchronized void sort(MiRecord record) {
    if (record.kind() == '~') {
      console.append(record.value().text());
    } else if (record.kind() == '=') {
      news.accept(record);
    } else if (record.kind() == '*' && record.name().equals("stopped")) {
      stops.add(record.value());
    } else if (record.kind() == '^'
        && answer == null
        && record.token().equals(String.valueOf(token))) {
      answer = record;
    }
    notifyAll();
  }

  private synchronized void close() {
    closed = true;
    notifyAll();
  }
}
