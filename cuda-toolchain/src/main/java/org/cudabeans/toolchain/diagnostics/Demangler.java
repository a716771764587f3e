package org.cudabeans.toolchain.diagnostics;

import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.plan.Outcome;
import org.cudabeans.toolchain.plan.Plan;

/** Turns C++ symbol names in a tool's output back into the names in the source. Not thread-safe. */
public final class Demangler {
  private static final Pattern MANGLED = Pattern.compile("(?<![\\w$])_Z\\w{2,4000}+");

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
            name -> Matcher.quoteReplacement(known.computeIfAbsent(name.group(), this::ask)));
  }

  private String ask(String name) {
    try {
      Plan plan =
          new Plan(
              List.of(machine.program("c++filt").map(Path::toString).orElse("c++filt"), name),
              machine.systemRoot(),
              Map.of());
      Outcome outcome = Outcome.of(plan, machine, Duration.ofSeconds(5));
      return outcome.succeeded() ? outcome.output().strip() : name;
    } catch (CudaException stopped) {
      return name;
    }
  }
}
