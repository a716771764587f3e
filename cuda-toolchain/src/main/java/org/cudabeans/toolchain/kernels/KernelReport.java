package org.cudabeans.toolchain.kernels;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.cudabeans.toolchain.diagnostics.Demangler;
import org.jspecify.annotations.Nullable;

/** Reads kernels out of what {@code ptxas -v} says and the PTX that it was given. */
final class KernelReport {
  private static final Pattern ENTRY = Pattern.compile("Compiling entry function '([^']+)'");
  private static final Pattern CONSTANT =
      Pattern.compile(
          "(?m)^(?:\\.visible |\\.weak )?\\.const (?:\\.align (\\d{1,4}) )?\\.[a-z](\\d{1,3}) [^\\s\\[;]+(?:\\[(\\d{1,6})])?");
  private static final Pattern HEAD =
      Pattern.compile("\\.entry ([^\\s(]+)\\s*\\([^)]*+\\)([^{;]*+)\\{");
  private static final Pattern BOUNDS =
      Pattern.compile("\\.(?:max|req)ntid (\\d{1,4})(?:, (\\d{1,4}), (\\d{1,4}))?");
  private static final Pattern PLACE = Pattern.compile("\\.loc\\s+(\\d+) (\\d{1,9})");
  private static final Pattern FILE = Pattern.compile("\\.file\\s+(\\d+)\\s+\"([^\"\\x00]*)\"");

  private KernelReport() {}

  static List<Kernel> read(String log, String ptx, Path source, Demangler demangler) {
    Map<String, MatchResult> heads = new HashMap<>();
    HEAD.matcher(ptx).results().forEach(head -> heads.put(head.group(1), head));
    Map<String, Path> files = new HashMap<>();
    FILE.matcher(ptx)
        .results()
        .forEach(
            file ->
                files.put(file.group(1), Path.of(Listing.unescaped(file.group(2))).normalize()));
    int constant = constantBytes(ptx);
    List<MatchResult> entries = ENTRY.matcher(log).results().toList();
    demangler.learn(entries.stream().map(entry -> entry.group(1)).toList());

    List<Kernel> kernels = new ArrayList<>();
    for (MatchResult entry : entries) {
      // The entry's own figures come first; those of the functions that it calls follow.
      int used = log.indexOf('\n', Math.max(entry.end(), log.indexOf(": Used ", entry.end())));
      String figures = log.substring(entry.end(), used < 0 ? log.length() : used);
      MatchResult head = heads.get(entry.group(1));
      Matcher place = PLACE.matcher(ptx);
      boolean placed = head != null && place.find(head.end());
      kernels.add(
          new Kernel(
              demangler.demangle(entry.group(1)),
              placed ? files.getOrDefault(place.group(1), source) : source,
              placed ? Integer.parseInt(place.group(2)) : 0,
              number(figures, "registers"),
              number(figures, "bytes smem"),
              constant,
              Math.max(
                  number(figures, "bytes stack frame"), number(figures, "bytes cumulative stack")),
              number(figures, "bytes spill stores"),
              number(figures, "bytes spill loads"),
              number(figures, "barriers"),
              maxThreads(head == null ? "" : head.group(2))));
    }
    kernels.sort(
        Comparator.comparing(Kernel::file).thenComparing(Kernel::line).thenComparing(Kernel::name));
    return kernels;
  }

  private static int number(String figures, String unit) {
    Matcher found = Pattern.compile("(\\d{1,9}) " + unit).matcher(figures);
    return found.find() ? Integer.parseInt(found.group(1)) : 0;
  }

  /** From the PTX, since ptxas stopped reporting it with compute capability 9.0. */
  private static int constantBytes(String ptx) {
    int total = 0;
    for (MatchResult variable : CONSTANT.matcher(ptx).results().toList()) {
      int alignment = Math.max(1, orOne(variable.group(1)));
      total =
          (total + alignment - 1) / alignment * alignment
              + Integer.parseInt(variable.group(2)) / 8 * orOne(variable.group(3));
    }
    return total;
  }

  private static int maxThreads(String directives) {
    Matcher bounds = BOUNDS.matcher(directives);
    return bounds.find()
        ? (int)
            Math.min(
                1024L,
                (long) orOne(bounds.group(1)) * orOne(bounds.group(2)) * orOne(bounds.group(3)))
        : 1024;
  }

  private static int orOne(@Nullable String number) {
    return number == null ? 1 : Integer.parseInt(number);
  }
}
