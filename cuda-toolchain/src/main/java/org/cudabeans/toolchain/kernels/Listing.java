package org.cudabeans.toolchain.kernels;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * PTX or SASS, with the source line that each of its lines came from.
 *
 * @param sourceLines for each line of {@code text} the line of the source, from 1, or 0 for none
 */
public record Listing(String text, List<Integer> sourceLines) {
  private static final Pattern PTX_FILE = Pattern.compile("(?m)^\\s*\\.file\\s+(\\d+)\\s+\"(.*)\"");
  private static final Pattern PTX_PLACE =
      Pattern.compile("\\s*\\.loc\\s+(\\d+) (\\d{1,9}) (\\d+)(?:.*inlined_at (\\d+ \\d+ \\d+))?.*");
  private static final Pattern SASS_PLACE = Pattern.compile("\"([^\"]*)\", line (\\d{1,9})");

  /** The source line of a line of the listing, both from 1; 0 if there is none. */
  public int sourceLine(int line) {
    return line >= 1 && line <= sourceLines.size() ? sourceLines.get(line - 1) : 0;
  }

  /** The lines of the listing, from 1, that came from a source line. */
  public List<Integer> linesFor(int sourceLine) {
    return IntStream.rangeClosed(1, sourceLines.size())
        .filter(line -> sourceLine > 0 && sourceLine(line) == sourceLine)
        .boxed()
        .toList();
  }

  /**
   * Code that was inlined from a header counts for the line of {@code source} that called it. The
   * .loc lines and debug sections are left out, being noise to a reader.
   */
  static Listing ofPtx(String ptx, Path source) {
    Set<String> own =
        PTX_FILE
            .matcher(ptx)
            .results()
            .filter(file -> isFile(file.group(2), source))
            .map(file -> file.group(1))
            .collect(Collectors.toSet());
    Map<String, Integer> callers = new HashMap<>();
    Builder listing = new Builder();
    int current = 0;
    for (String line :
        ptx.lines().takeWhile(text -> !text.strip().matches("\\.(file|section)\\s.*")).toList()) {
      Matcher place = PTX_PLACE.matcher(line);
      if (place.matches()) {
        current =
            own.contains(place.group(1))
                ? Integer.parseInt(place.group(2))
                : callers.getOrDefault(String.valueOf(place.group(4)), 0);
        callers.put(place.group(1) + " " + place.group(2) + " " + place.group(3), current);
      } else {
        current = line.startsWith("}") ? 0 : current;
        listing.add(line, line.isBlank() ? 0 : current);
      }
    }
    return listing.build();
  }

  /** nvdisasm names the places of an instruction from the innermost call outwards. */
  static Listing ofSass(String sass, Path source) {
    Builder listing = new Builder();
    int current = 0;
    boolean inPlaces = false;
    for (String line : sass.lines().toList()) {
      boolean place = line.strip().startsWith("//## File");
      if (place && (!inPlaces || current == 0)) {
        current =
            SASS_PLACE
                .matcher(line)
                .results()
                .filter(found -> isFile(found.group(1), source))
                .map(found -> Integer.valueOf(found.group(2)))
                .findFirst()
                .orElse(0);
      } else if (!place && !line.matches("\\s+\\.[a-z].*")) {
        listing.add(line, line.strip().startsWith("/*") ? current : 0);
      }
      inPlaces = place;
    }
    return listing.build();
  }

  /** nvcc writes the bytes of an accented name in octal. */
  static String unescaped(String name) {
    String bytes =
        Pattern.compile("\\\\([0-3][0-7]{2})")
            .matcher(new String(name.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1))
            .replaceAll(
                octal ->
                    Matcher.quoteReplacement(
                        String.valueOf((char) Integer.parseInt(octal.group(1), 8))));
    return new String(bytes.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8);
  }

  private static boolean isFile(String name, Path source) {
    return Path.of(unescaped(name).replace("\0", "")).normalize().equals(source);
  }

  private static final class Builder {
    private final StringBuilder text = new StringBuilder();
    private final List<Integer> sourceLines = new ArrayList<>();

    void add(String line, int sourceLine) {
      text.append(line).append('\n');
      sourceLines.add(sourceLine);
    }

    Listing build() {
      return new Listing(text.toString(), List.copyOf(sourceLines));
    }
  }
}
