package org.cudabeans.toolchain.diagnostics;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.plan.Outcome;
import org.cudabeans.toolchain.plan.Plan;

/** Turns C++ symbol names in a tool's output back into the names in the source. Not thread-safe. */
public final class Demangler {
  private static final Pattern MANGLED = Pattern.compile("(?<![\\w$])_Z\\w{2,4000}+");

  private static final int BATCH = 100;

  private final Machine machine;
  private final Map<String, String> known = new HashMap<>();

  public Demangler(Machine machine) {
    this.machine = machine;
  }

  /** Starts c++filt for a name that it has not seen; without that tool the text stays as it is. */
  public String demangle(String text) {
    if (!text.contains("_Z")) {
      return text;
    }
    return MANGLED
        .matcher(text)
        .replaceAll(
            name ->
                Matcher.quoteReplacement(
                    known.computeIfAbsent(name.group(), key -> ask(List.of(key)).get(0))));
  }

  /** Looks up many names with few processes. */
  public void learn(List<String> names) {
    for (int from = 0; from < names.size(); from += BATCH) {
      List<String> batch = names.subList(from, Math.min(names.size(), from + BATCH));
      List<String> answers = ask(batch);
      IntStream.range(0, batch.size()).forEach(i -> known.put(batch.get(i), answers.get(i)));
    }
  }

  private List<String> ask(List<String> names) {
    List<String> command =
        new ArrayList<>(List.of(machine.program("c++filt").map(Path::toString).orElse("c++filt")));
    command.addAll(names);
    try {
      Outcome outcome =
          Outcome.of(
              new Plan(command, machine.systemRoot(), Map.of()), machine, Duration.ofSeconds(5));
      List<String> answers = outcome.output().lines().toList();
      return outcome.succeeded() && answers.size() == names.size() ? answers : names;
    } catch (CudaException stopped) {
      return names;
    }
  }
}
