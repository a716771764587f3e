package org.cudabeans.toolchain.toolkit;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.host.Resources;
import org.cudabeans.toolchain.plan.Outcome;
import org.cudabeans.toolchain.plan.Plan;
import org.cudabeans.toolchain.store.CacheKey;
import org.cudabeans.toolchain.store.Folders;

/** Pairs a toolkit with a host compiler, and proves the pair by compiling and linking a kernel. */
final class Pairing {
  private static final Duration PROBE_LIMIT = Duration.ofMinutes(2);
  private static final Pattern NEWEST_GCC = Pattern.compile("gcc versions later than (\\d{1,3})");

  private final Machine machine;
  private final ToolAnswers answers;
  private final HostCompilers compilers;

  private final boolean proving;

  Pairing(Machine machine, ToolAnswers answers, HostCompilers compilers, boolean proving) {
    this.proving = proving;
    this.machine = machine;
    this.answers = answers;
    this.compilers = compilers;
  }

  /** Takes the {@code chosen} compiler, or else the first that works. */
  ToolCollection pair(Toolkit toolkit, Optional<Path> chosen) throws CudaException {
    machine.platform().requireBuilds();
    if (!toolkit.release().isSupported()) {
      throw new MissingToolException(
          MissingToolException.Tool.NVCC,
          "%s is release %s, and CudaBeans needs %s or later: run \"cudabeans setup\" to get one."
              .formatted(toolkit.nvcc(), toolkit.release(), Release.OLDEST_SUPPORTED));
    }
    List<CudaException> refusals = new ArrayList<>();
    Optional<ToolCollection> paired =
        firstWorking(toolkit, chosen.map(List::of).orElseGet(compilers::defaults), refusals);
    if (paired.isEmpty() && chosen.isEmpty()) {
      paired = firstWorking(toolkit, compilers.candidates(toolkit.binFolder()), refusals);
    }
    if (paired.isPresent()) {
      return paired.get();
    }
    if (!refusals.isEmpty()) {
      throw refusals.get(0);
    }
    if (chosen.isPresent()) {
      throw new CudaException(chosen.get() + " is not a working C++ compiler.");
    }
    throw new MissingToolException(
        MissingToolException.Tool.HOST_COMPILER,
        "No g++ was found, and nvcc needs one: install it with \"sudo apt install g++\".");
  }

  private Optional<ToolCollection> firstWorking(
      Toolkit toolkit, List<Path> programs, List<CudaException> refusals) throws CudaException {
    for (Path program : programs) {
      Optional<HostCompiler> compiler = compilers.identify(program);
      if (compiler.isPresent()) {
        Outcome outcome = probe(toolkit, compiler.get());
        if (outcome.succeeded()) {
          return Optional.of(new ToolCollection(toolkit, compiler.get()));
        }
        refusals.add(refusal(toolkit, compiler.get(), outcome.output()));
      }
    }
    return Optional.empty();
  }

  private Outcome probe(Toolkit toolkit, HostCompiler compiler) throws CudaException {
    String source = Resources.text(Pairing.class, "probe.cu");
    CacheKey key = toolkit.addTo(new CacheKey()).addFile(compiler.path()).add(source);
    key.add(machine.variable("NVCC_PREPEND_FLAGS")).add(machine.variable("NVCC_APPEND_FLAGS"));
    if (!proving && !answers.knows(key)) {
      return new Outcome(0, "", false);
    }
    return answers.remembered(
        key,
        () -> {
          Path folder = Files.createTempDirectory(Folders.create(machine.cacheFolder()), "probe");
          try {
            Files.writeString(folder.resolve("probe.cu"), source);
            List<String> command =
                List.of(
                    toolkit.nvcc().toString(),
                    "-ccbin",
                    compiler.path().toString(),
                    "-Wno-deprecated-gpu-targets",
                    "probe.cu");
            Map<String, String> environment = new HashMap<>(toolkit.environment(machine));
            environment.put("LC_ALL", "C");
            return Outcome.of(new Plan(command, folder, environment), machine, PROBE_LIMIT);
          } finally {
            Folders.delete(folder);
          }
        });
  }

  private static CudaException refusal(Toolkit toolkit, HostCompiler compiler, String output) {
    Matcher limit = NEWEST_GCC.matcher(output);
    if (limit.find()) {
      return new MissingToolException(
          MissingToolException.Tool.HOST_COMPILER,
          "CUDA %s accepts g++ up to %s, and %s is newer: install one with \"sudo apt install g++-%s\", and it is used from then on."
              .formatted(
                  toolkit.release(), limit.group(1), compiler.displayName(), limit.group(1)));
    }
    String first =
        output
            .lines()
            .filter(line -> line.matches("(?i).*(error|fatal|cannot).*"))
            .findFirst()
            .orElse(output.strip());
    return new CudaException(
        "%s cannot build a small test program with %s: %s"
            .formatted(toolkit.nvcc(), compiler.displayName(), first.strip()));
  }
}
