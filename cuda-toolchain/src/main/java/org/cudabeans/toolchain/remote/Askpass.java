package org.cudabeans.toolchain.remote;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.host.PlainCache;
import org.cudabeans.toolchain.host.Resources;
import org.cudabeans.toolchain.plan.Outcome;
import org.cudabeans.toolchain.plan.Plan;
import org.cudabeans.toolchain.store.AtomicFiles;
import org.cudabeans.toolchain.store.Folders;

/**
 * Stands in for ssh-askpass while a connection is made. Answers pass through a pipe, never a file.
 */
final class Askpass implements AutoCloseable {
  private final Path folder;
  private final RandomAccessFile questions;
  private volatile boolean closed;

  /** {@code onRefusal} must end the connection, since ssh would only ask again. */
  Askpass(Machine machine, Prompts prompts, Runnable onRefusal) throws CudaException, IOException {
    folder = Files.createTempDirectory(PlainCache.privateFolder(machine), "askpass");
    AtomicFiles.writeScript(folder.resolve("askpass"), Resources.text(Askpass.class, "askpass"));
    Outcome made =
        Outcome.of(
            new Plan(List.of("mkfifo", "questions", "answers"), folder, Map.of()),
            machine,
            Duration.ofSeconds(20));
    if (!made.succeeded()) {
      throw new IOException(made.output().strip());
    }
    // Opened for both directions, a named pipe does not wait for its other end.
    questions = new RandomAccessFile(folder.resolve("questions").toFile(), "rw");
    RandomAccessFile answers = new RandomAccessFile(folder.resolve("answers").toFile(), "rw");
    Thread thread = new Thread(() -> serve(prompts, answers, onRefusal), "CudaBeans ssh prompts");
    thread.setDaemon(true);
    thread.start();
  }

  Map<String, String> environment() {
    return Map.of(
        "SSH_ASKPASS", folder.resolve("askpass").toString(), "SSH_ASKPASS_REQUIRE", "force");
  }

  private void serve(Prompts prompts, RandomAccessFile answers, Runnable onRefusal) {
    try (questions;
        answers) {
      for (String kind = nextField(); !closed; kind = nextField()) {
        Optional<String> answer = answer(prompts, kind, nextField().strip());
        if (answer.isEmpty()) {
          onRefusal.run();
          return;
        }
        answers.write((answer.get() + "\n").getBytes(StandardCharsets.UTF_8));
      }
    } catch (IOException e) {
      onRefusal.run();
    }
  }

  private static Optional<String> answer(Prompts prompts, String kind, String question) {
    if (kind.equals("confirm") || question.contains("(yes/no")) {
      return Optional.of("yes")
          .filter(yes -> prompts.confirm(question.replaceFirst(" \\(yes/no.*\\)", "")));
    }
    return prompts.askSecret(question);
  }

  private String nextField() throws IOException {
    ByteArrayOutputStream field = new ByteArrayOutputStream();
    for (int next = questions.read(); next > 0; next = questions.read()) {
      field.write(next);
    }
    return field.toString(StandardCharsets.UTF_8);
  }

  @Override
  public void close() throws IOException {
    closed = true;
    try (RandomAccessFile waker =
        new RandomAccessFile(folder.resolve("questions").toFile(), "rw")) {
      waker.write(0);
    }
    Folders.delete(folder);
  }
}
