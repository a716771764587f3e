package org.cudabeans.toolchain.toolkit;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.plan.Outcome;
import org.cudabeans.toolchain.plan.Plan;
import org.cudabeans.toolchain.store.AtomicFiles;
import org.cudabeans.toolchain.store.CacheKey;
import org.cudabeans.toolchain.store.Folders;

/** Asks tools questions, and remembers each answer until the tools change on disk. */
final class ToolAnswers {
  private static final Duration QUESTION_LIMIT = Duration.ofSeconds(15);
  private static final int MAX_ENTRIES = 500;
  private static final String FAILED = ".failed";
  private static final Map<String, Object> TURNS = new ConcurrentHashMap<>();

  private final Machine machine;
  private final Path folder;
  private boolean recalledFailure;

  ToolAnswers(Machine machine) {
    this.machine = machine;
    folder = machine.cacheFolder().resolve("tool-answers");
  }

  /** Something that takes long to find out. */
  interface Question {
    Outcome ask() throws CudaException, IOException;
  }

  /** Runs a command that answers at once, in English and away from any project. */
  Outcome run(List<String> command) throws CudaException {
    Plan plan = new Plan(command, machine.systemRoot(), Map.of("LC_ALL", "C"));
    return Outcome.of(plan, machine, QUESTION_LIMIT);
  }

  Outcome remembered(CacheKey key, List<String> command) throws CudaException {
    return remembered(key.add(command), () -> run(command));
  }

  /** A first build and a first editor ask the same at once; one waits for the other's answer. */
  Outcome remembered(CacheKey key, Question question) throws CudaException {
    synchronized (TURNS.computeIfAbsent(key.name(), any -> new Object())) {
      return recallOrAsk(key, question);
    }
  }

  boolean knows(CacheKey key) {
    return Files.exists(folder.resolve(key.name()))
        || Files.exists(folder.resolve(key.name() + FAILED));
  }

  private Outcome recallOrAsk(CacheKey key, Question question) throws CudaException {
    Path success = folder.resolve(key.name());
    Path failure = folder.resolve(key.name() + FAILED);
    try {
      if (Files.isRegularFile(success)) {
        return new Outcome(0, read(success), false);
      }
      if (Files.isRegularFile(failure)) {
        recalledFailure = true;
        return new Outcome(1, read(failure), false);
      }
      Outcome outcome = question.ask();
      if (!outcome.timedOut()) {
        AtomicFiles.write(outcome.succeeded() ? success : failure, outcome.output());
        Folders.keepNewest(folder, MAX_ENTRIES);
      }
      return outcome;
    } catch (IOException e) {
      throw new CudaException("Cannot use the cache in " + folder, e);
    }
  }

  /**
   * The user may have mended what failed without touching the tools, so an old failure must not be
   * the last word. Returns whether asking again could give another answer.
   */
  boolean forgetRecalledFailures() {
    if (recalledFailure) {
      forget("*" + FAILED);
    }
    return recalledFailure;
  }

  void forgetAll() {
    forget("[!.]*");
  }

  private void forget(String glob) {
    Folders.list(folder, glob).forEach(entry -> entry.toFile().delete());
  }

  private static String read(Path entry) throws IOException {
    return new String(Files.readAllBytes(entry), StandardCharsets.UTF_8);
  }
}
