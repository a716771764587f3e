package org.cudabeans.toolchain.toolkit;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.cudabeans.toolchain.CudaException;

/** Decides, within one survey, what each collection is called and which one a choice means. */
record Selection(Survey survey) {
  /** A second toolkit of one release is told apart by its folder. */
  Map<String, Survey.Found> byName() {
    List<Survey.Found> all = survey.all().toList();
    Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    all.forEach(found -> found.chosenName().ifPresent(taken::add));
    Map<String, Survey.Found> named = new LinkedHashMap<>();
    for (Survey.Found found : all) {
      String name = found.chosenName().orElse(found.plainName());
      if (named.containsKey(name) || (found.chosenName().isEmpty() && !taken.add(name))) {
        name += " (" + found.toolkit().map(Toolkit::root).orElse(found.nvcc()) + ")";
      }
      named.put(name, found);
    }
    return named;
  }

  /** A collection still answers to "CUDA 12.9" after it was renamed. */
  Survey.Found named(String name) throws VanishedToolsException {
    Map<String, Survey.Found> all = byName();
    String wanted = name.strip();
    return all.entrySet().stream()
        .filter(row -> row.getKey().equalsIgnoreCase(wanted))
        .map(Map.Entry::getValue)
        .findFirst()
        .or(
            () ->
                all.values().stream()
                    .filter(found -> found.plainName().equalsIgnoreCase(wanted))
                    .findFirst())
        .orElseThrow(
            () ->
                new VanishedToolsException(
                    "There is no tool collection \"%s\" on this machine; %s."
                        .formatted(
                            wanted,
                            all.isEmpty()
                                ? "there is none at all"
                                : "it has " + String.join(", ", all.keySet()))));
  }

  /** The user's default; else the first that works and {@code suits}; else the first that works. */
  ToolCollection preferred(Predicate<Toolkit> suits) throws CudaException {
    if (survey.hasChosenDefault()) {
      Optional<Survey.Found> chosen =
          survey.all().filter(Survey.Found::isChosenDefault).findFirst();
      if (chosen.isPresent()) {
        return chosenDefault(chosen.get());
      }
    }
    Map<Survey.Found, CudaException> refusals = new LinkedHashMap<>();
    Optional<ToolCollection> working =
        firstWorking(found -> found.toolkit().filter(suits).isPresent(), refusals)
            .or(() -> firstWorking(found -> !refusals.containsKey(found), refusals));
    if (working.isPresent()) {
      return working.get();
    }
    // What keeps a new toolkit from working matters more than that another is too old.
    throw refusals.entrySet().stream()
        .min(
            Comparator.comparing(
                refusal ->
                    refusal
                        .getKey()
                        .toolkit()
                        .filter(toolkit -> toolkit.release().isSupported())
                        .isEmpty()))
        .map(Map.Entry::getValue)
        .orElseGet(
            () ->
                new MissingToolException(
                    MissingToolException.Tool.NVCC,
                    "No nvcc was found: run \"cudabeans setup\", or install the CUDA Toolkit (release 12 or later) from https://developer.nvidia.com/cuda-downloads."));
  }

  private ToolCollection chosenDefault(Survey.Found found) throws CudaException {
    try {
      return survey.pair(found);
    } catch (VanishedToolsException e) {
      throw new VanishedToolsException(
          "Your default tool collection has vanished ("
              + found.nvcc()
              + "): choose another in Tools > Options > CUDA, or with \"cudabeans toolkits --default NAME\".");
    }
  }

  private Optional<ToolCollection> firstWorking(
      Predicate<Survey.Found> wanted, Map<Survey.Found, CudaException> refusals) {
    return survey
        .all()
        .filter(wanted)
        .flatMap(
            found -> {
              try {
                return Stream.of(survey.pair(found));
              } catch (CudaException refusal) {
                refusals.put(found, refusal);
                return Stream.empty();
              }
            })
        .findFirst();
  }
}
