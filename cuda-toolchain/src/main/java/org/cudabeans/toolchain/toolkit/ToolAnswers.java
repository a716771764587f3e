package org.cudabeans.toolchain.toolkit;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.plan.Outcome;
import org.cudabeans.toolchain.plan.Plan;
import org.cudabeans.toolchain.store.AtomicFiles;
import org.cudabeans.toolchain.store.CacheKey;
import org.cudabeans.toolchain.store.Folders;

/** Asks tools questions, and remembers each answer until the tools change on disk. */
final class ToolAnswers {
  private static final Duration LIMIT = Duration.ofMinutes(2);
  private static final int MAX_ENTRIES = 500;

  private final Machine machine;
  private final Path folder;

  ToolAnswers(Machine machine) {
    this.machine = machine;
    folder = machine.cacheFolder().resolve("tool-answers");
  }

  /** Something that takes long to find out. */
  interface Question {
    Outcome ask() throws CudaException, IOException;
  }

  Outcome run(List<String> command, Path workingFolder) throws CudaException {
    return Outcome.of(new Plan(command, workingFolder, Map.of("LC_ALL", "C")), machine, LIMIT);
  }

  Outcome run(List<String> command) throws CudaException {
    return run(command, machine.systemRoot());
  }

  /** Only successes are kept: the user may mend what failed without touching the tool. */
  Outcome remembered(CacheKey key, Question question) throws CudaException {
    Path entry = folder.resolve(key.name());
    try {
      if (Files.isRegularFile(entry)) {
        return new Outcome(0, new String(Files.readAllBytes(entry), StandardCharsets.UTF_8), false);
      }
      Outcome outcome = question.ask();
      if (outcome.succeeded()) {
        AtomicFiles.write(entry, outcome.output());
        Folders.keepNewest(folder, MAX_ENTRIES);
      }
      return outcome;
    } catch (IOException e) {
      throw new CudaException("Cannot use the cache in " + folder, e);
    }
  }
}
