package org.cudabeans.toolchain.checks;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.cudabeans.emulator.LibraryPaths;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.diagnostics.Diagnostic;

/** Reads compute-sanitizer's reports, and makes one finding of those about the same line. */
final class SanitizerLog {
  private static final Pattern FRAME =
      Pattern.compile("(?m)(?:\\+0x\\p{XDigit}+|Host Frame: ?.*?) in (\\S.*?):(\\d{1,9})\\b");

  private static final Pattern KERNEL =
      Pattern.compile("(?:at|Device Frame:) (.*?)\\+0x\\p{XDigit}+");
  private static final Pattern THREAD =
      Pattern.compile("by thread (\\(.*?\\)) in block (\\(.*?\\))");
  private static final Pattern ACCESS =
      Pattern.compile("(?:Invalid|Uninitialized) __(\\w+)__ (?:memory )?(\\w+) of size (\\d+)");
  private static final Pattern ADDRESS =
      Pattern.compile("(?:Access to|Address|bytes at) (0x\\p{XDigit}{1,16})");
  private static final Pattern NEAREST =
      Pattern.compile(
          "and is (?:([\\d,]{1,22}) bytes (before|after)|inside) the nearest allocation at \\S+ of size ([\\d,]+)");
  private static final Pattern SIZE = Pattern.compile("(?:Leaked|of size) ([\\d,]{1,22}) bytes");
  private static final Pattern FAILURE =
      Pattern.compile("(?:Error|Internal Sanitizer Error): (?!Race|process didn't terminate).*");
  private static final long NULL_PAGE_BYTES = 1 << 20;

  /** No overrun goes this far; the address has nothing to do with the allocation. */
  private static final long UNRELATED_BYTES = 1L << 38;

  /** initcheck reports a copy to the host in pieces of this size. */
  private static final int PIECE_BYTES = 32;

  private record Key(Kind kind, List<Diagnostic> places) {}

  /** The reports of one mistake. */
  private static final class Group {
    final List<String> reports = new ArrayList<>();
    final Set<String> threads = new HashSet<>();
  }

  private SanitizerLog() {}

  static List<Finding> parse(String log) throws CudaException {
    List<String> reports =
        Pattern.compile("\n(?=\\S)").splitAsStream(log.replaceAll("(?m)^========= ?", "")).toList();
    Map<Key, Group> groups = new LinkedHashMap<>();
    for (String report : reports) {
      if (FAILURE.matcher(report).lookingAt()) {
        throw new CudaException(
            "compute-sanitizer could not check the program: "
                + report.lines().findFirst().orElseThrow());
      }
      Optional<Kind> kind = kindOf(report);
      if (kind.isPresent() && !(kind.get() == Kind.LEAK && isNoLeak(report, reports))) {
        List<Diagnostic> places =
            placesIn(report).stream().limit(kind.get() == Kind.RACE ? 2 : 1).toList();
        Group group = groups.computeIfAbsent(new Key(kind.get(), places), key -> new Group());
        group.reports.add(report);
        find(THREAD, report).ifPresent(thread -> group.threads.add(thread.group()));
      }
    }
    List<Finding> findings = new ArrayList<>();
    groups.forEach(
        (key, group) ->
            describe(key.kind(), group)
                .map(text -> finding(key, text, group))
                .ifPresent(findings::add));
    return findings;
  }

  private static Optional<Kind> kindOf(String report) {
    if (report.startsWith("Invalid __")) {
      return Optional.of(
          report.contains("is misaligned")
              ? Kind.MISALIGNED
              : isHostAddress(report) ? Kind.HOST_POINTER : Kind.OUT_OF_BOUNDS);
    }
    Map<String, Kind> byStart =
        Map.of(
            "Uninitialized", Kind.UNINITIALIZED,
            "Host API memory access error", Kind.UNINITIALIZED,
            "Error: Race", Kind.RACE,
            "Warning: Race", Kind.RACE,
            "Barrier error", Kind.BARRIER_DIVERGENCE,
            "Malloc/Free", Kind.USE_AFTER_FREE,
            "Use-after-free", Kind.USE_AFTER_FREE,
            "Leaked", Kind.LEAK);
    return byStart.keySet().stream().filter(report::startsWith).findAny().map(byStart::get);
  }

  private static boolean isHostAddress(String report) {
    return !isNull(report)
        && report.startsWith("Invalid __global__")
        && find(NEAREST, report)
            .filter(
                nearest -> nearest.group(1) != null && number(nearest.group(1)) > UNRELATED_BYTES)
            .isPresent();
  }

  private static boolean isNull(String report) {
    return report.startsWith("Invalid __global__")
        && find(ADDRESS, report)
            .filter(
                address ->
                    Long.compareUnsigned(
                            Long.parseUnsignedLong(address.group(1).substring(2), 16),
                            NULL_PAGE_BYTES)
                        < 0)
            .isPresent();
  }

  /** Nothing can be freed after a fault, and a {@code __managed__} variable is listed twice. */
  private static boolean isNoLeak(String leak, List<String> reports) {
    String headline = leak.lines().findFirst().orElseThrow();
    return reports.stream().anyMatch(other -> other.startsWith("Invalid __"))
        || reports.stream().filter(other -> other.startsWith(headline)).count() > 1;
  }

  private static List<Diagnostic> placesIn(String report) {
    return FRAME
        .matcher(report)
        .results()
        .filter(frame -> !LibraryPaths.includes(frame.group(1)))
        .map(
            frame ->
                new Diagnostic(
                    frame.group(1),
                    Integer.parseInt(frame.group(2)),
                    0,
                    "note",
                    "the other access is here"))
        .toList();
  }

  private static Finding finding(Key key, String text, Group group) {
    String counted =
        text + (group.threads.size() > 1 ? " [" + group.threads.size() + " threads]" : "");
    List<Diagnostic> places = key.places();
    return places.isEmpty()
        ? Finding.of(key.kind(), "", 0, counted, List.of())
        : Finding.of(
            key.kind(),
            places.get(0).file(),
            places.get(0).line(),
            counted,
            places.subList(1, places.size()));
  }

  private static Optional<String> describe(Kind kind, Group group) {
    String report = group.reports.get(0);
    String headline = report.lines().findFirst().orElseThrow();
    if (kind == Kind.LEAK) {
      return Optional.of(
          "the program never frees "
              + group.reports.stream().mapToLong(SanitizerLog::sizeIn).sum()
              + " bytes that it allocates here");
    }
    if (headline.startsWith("Host API")) {
      // As on the emulator, it is no mistake to fetch more than was filled.
      return Optional.of(
              "the host copied "
                  + sizeIn(report)
                  + " bytes from device memory, and nothing has written any of them")
          .filter(any -> (long) group.reports.size() * PIECE_BYTES >= sizeIn(report));
    }
    String kernel =
        KERNEL
            .matcher(report)
            .results()
            .reduce((inner, outer) -> outer)
            .map(name -> "kernel " + name.group(1))
            .orElse("a kernel");
    if (kind == Kind.RACE) {
      return Optional.of(
          "threads of "
              + kernel
              + " use the same shared memory, one of them writes, and no barrier lies between");
    }
    String who =
        kernel
            + find(THREAD, report)
                .map(thread -> ", block " + thread.group(2) + ", thread " + thread.group(1))
                .orElse("");
    return Optional.of(
        find(ACCESS, report)
            .map(access -> who + " " + deed(access) + circumstance(kind, report))
            .orElse(who + ": " + headline));
  }

  private static String deed(MatchResult access) {
    String verb =
        switch (access.group(2).toLowerCase(Locale.ROOT)) {
          case "read" -> "read ";
          case "write" -> "wrote ";
          default -> "atomically updated ";
        };
    return verb
        + access.group(3)
        + (access.group(3).equals("1") ? " byte of " : " bytes of ")
        + access.group(1)
        + " memory";
  }

  private static String circumstance(Kind kind, String report) {
    return switch (kind) {
      case MISALIGNED -> " at an address that is not a multiple of that";
      case UNINITIALIZED -> " that nothing has written yet";
      case HOST_POINTER ->
          " at a host address; a kernel needs a pointer from cudaMalloc or cudaMallocManaged";
      default ->
          isNull(report)
              ? " through a null pointer"
              : find(NEAREST, report)
                  .map(SanitizerLog::distance)
                  .orElse(" that is out of bounds or freed");
    };
  }

  private static String distance(MatchResult nearest) {
    String allocation = " of an allocation of " + number(nearest.group(3)) + " bytes";
    if (nearest.group(1) == null) {
      return ", reaching past the end" + allocation;
    }
    // It counts the first byte past the end as 1.
    long bytes = number(nearest.group(1));
    return nearest.group(2).equals("before")
        ? ", " + bytes + " bytes before the start" + allocation
        : (bytes == 1 ? ", just" : " that is freed or lies " + (bytes - 1) + " bytes")
            + " past the end"
            + allocation;
  }

  private static long sizeIn(String report) {
    return find(SIZE, report).map(size -> number(size.group(1))).orElse(0L);
  }

  /** An absurd number counts as the largest. */
  private static long number(String withCommas) {
    return (long) Double.parseDouble("0" + withCommas.replace(",", ""));
  }

  private static Optional<MatchResult> find(Pattern pattern, String text) {
    Matcher matcher = pattern.matcher(text);
    return matcher.find() ? Optional.of(matcher) : Optional.empty();
  }
}
