package org.cudabeans.toolchain.editor;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.advice.FixableException;
import org.cudabeans.toolchain.advice.Remedy;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.host.Resources;
import org.cudabeans.toolchain.plan.Outcome;
import org.cudabeans.toolchain.plan.Plan;
import org.cudabeans.toolchain.store.AtomicFiles;
import org.cudabeans.toolchain.store.Folders;
import org.cudabeans.toolchain.toolkit.CondaPlaces;
import org.cudabeans.toolchain.toolkit.ToolCollections;

/** The language server that assists CUDA and C++. */
public record Clangd(Path program, int release) {
  /** The oldest release that reads the headers of CUDA 12 and 13 without false errors. */
  public static final int OLDEST = 19;

  private static final Pattern RELEASE = Pattern.compile("clangd version (\\d{1,3})");
  private static final String INSTALL = "sudo apt install clangd-" + OLDEST;

  /**
   * The newest on the machine. Blocks. The failure is one sentence, with a command as its remedy.
   */
  public static Clangd find(Machine machine) throws CudaException {
    List<Path> programs = new ArrayList<>();
    machine
        .paths("PATH")
        .forEach(
            folder -> programs.addAll(Folders.expand(folder, "{clangd,clangd.exe,clangd-[0-9]*}")));
    Stream.of("usr/{lib,lib64}/llvm*/bin/clangd", "opt/llvm*/bin/clangd")
        .forEach(pattern -> programs.addAll(Folders.expand(machine.systemRoot(), pattern)));
    CondaPlaces.environments(machine)
        .forEach(environment -> programs.addAll(Folders.expand(environment, "bin/clangd")));

    Optional<Clangd> best = Optional.empty();
    Set<Path> asked = new HashSet<>();
    for (Path program : programs) {
      // Links give one program several names, and each start of it is slow.
      if (!asked.add(behindLinks(program))) {
        continue;
      }
      Matcher found = RELEASE.matcher(ToolCollections.version(program, machine));
      if (found.find() && Integer.parseInt(found.group(1)) > best.map(Clangd::release).orElse(0)) {
        best = Optional.of(new Clangd(program, Integer.parseInt(found.group(1))));
      }
    }
    if (best.isPresent() && best.get().release() >= OLDEST) {
      return best.get();
    }
    throw new FixableException(
        "Live errors, completion and navigation need clangd %s or later, %s: install it with \"%s\"."
            .formatted(
                OLDEST,
                best.map(old -> "and " + old.program() + " is release " + old.release())
                    .orElse("which was not found"),
                INSTALL),
        new Remedy.Command(INSTALL));
  }

  /** Lowers a running server's priority: on few cores, typing would wait for a large parse. */
  public static void yieldToTyping(long pid, Machine machine) throws CudaException {
    List<String> command = new ArrayList<>(List.of("renice", "-n", "8", "-p"));
    // Linux keeps a priority for each thread.
    List<Path> threads = Folders.list(Path.of("/proc/" + pid + "/task"), "*");
    threads.forEach(thread -> command.add(thread.getFileName().toString()));
    if (threads.isEmpty()) {
      command.add(String.valueOf(pid));
    }
    Outcome.of(new Plan(command, machine.systemRoot(), Map.of()), machine, Duration.ofSeconds(5));
  }

  private static Path behindLinks(Path program) {
    try {
      return program.toRealPath();
    } catch (IOException dangling) {
      return program;
    }
  }

  /**
   * Starts the server on standard input and output.
   *
   * @param trusted whether the project's own .clangd files, which can add compiler flags, are read
   */
  public Plan serve(Path databaseFolder, boolean trusted, Machine machine) throws CudaException {
    Path settings = machine.cacheFolder().resolve("editor/settings");
    try {
      Folders.create(databaseFolder);
      AtomicFiles.write(
          settings.resolve("clangd/config.yaml"), Resources.text(Clangd.class, "config.yaml"));
    } catch (IOException e) {
      throw new CudaException("Cannot use the cache in " + settings, e);
    }
    List<String> command =
        List.of(
            program.toString(),
            "--compile-commands-dir=" + databaseFolder,
            "--enable-config=" + trusted,
            "--background-index",
            // A rename waits for the index, which at a lower priority starves beside any build.
            "--background-index-priority=normal",
            "-j=" + Math.max(2, Runtime.getRuntime().availableProcessors() / 2),
            "--rename-file-limit=0",
            "--limit-references=0",
            "--header-insertion=never",
            "--pch-storage=memory",
            "--log=error");
    return new Plan(command, databaseFolder, Map.of("XDG_CONFIG_HOME", settings.toString()));
  }
}
