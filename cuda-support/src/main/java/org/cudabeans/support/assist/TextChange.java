package org.cudabeans.support.assist;

import java.util.Map;

/** The one replacement that turns a text into another, so that typing sends only what was typed. */
final class TextChange {
  private TextChange() {}

  static Map<String, Object> between(String before, String after) {
    int shorter = Math.min(before.length(), after.length());
    int head = 0;
    while (head < shorter && before.charAt(head) == after.charAt(head)) {
      head++;
    }
    // Whole lines only, so that no surrogate pair is cut in two.
    int start = before.lastIndexOf('\n', head - 1) + 1;
    int tail = 0;
    for (int same = 1; same <= shorter - start; same++) {
      char character = before.charAt(before.length() - same);
      if (character != after.charAt(after.length() - same)) {
        break;
      }
      tail = character == '\n' ? same : tail;
    }
    Map<String, Object> range =
        Map.of("start", position(before, start), "end", position(before, before.length() - tail));
    return Map.of("range", range, "text", after.substring(start, after.length() - tail));
  }

  private static Map<String, Object> position(String text, int offset) {
    long line = text.chars().limit(offset).filter(character -> character == '\n').count();
    return Map.of("line", line, "character", offset - text.lastIndexOf('\n', offset - 1) - 1);
  }
}
