package org.cudabeans.toolchain.advice;

import java.util.EnumMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;

/** Reads the output of one build or run, and explains each known failure once. Not thread-safe. */
public final class Advisor {
  private static final int MAX_LINE_LENGTH = 4000;

  private final Circumstances circumstances;
  private final Set<String> said = new HashSet<>();
  private final Map<KnownFailure, Integer> sightings = new EnumMap<>(KnownFailure.class);

  public Advisor(Circumstances circumstances) {
    this.circumstances = circumstances;
  }

  /** What to print after {@code line}. Quick unless the line is a known failure. */
  public Optional<Advice> read(String line) {
    String start = line.length() > MAX_LINE_LENGTH ? line.substring(0, MAX_LINE_LENGTH) : line;
    for (KnownFailure failure : KnownFailure.ALL) {
      Optional<MatchResult> found = failure.find(start);
      if (found.isPresent()
          && sightings.merge(failure, 1, Integer::sum) <= failure.maxExplanations()) {
        return Optional.of(failure.explain(found.get(), circumstances))
            .filter(advice -> said.add(advice.text()));
      }
    }
    return Optional.empty();
  }

  /** What to print after a program that ran on a GPU, succeeded and printed nothing at all. */
  public Advice afterSilentRun() {
    return Advice.of(
        "The program printed nothing. " + RunFailures.LOST_PRINTF, new Remedy.UseEmulator());
  }
}
