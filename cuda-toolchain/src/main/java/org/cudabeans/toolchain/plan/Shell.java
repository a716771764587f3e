package org.cudabeans.toolchain.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.cudabeans.toolchain.CudaException;

/** Turns words into POSIX shell text and back. */
public final class Shell {
  private static final Pattern PLAIN = Pattern.compile("[\\p{L}\\p{N}_@%+=:,./-]+");

  /** What a space becomes when flags are pasted from a web page. */
  private static final char NO_BREAK_SPACE = 0xa0;

  private Shell() {}

  /** Text that a shell reads as exactly the one argument {@code word}. */
  public static String quote(String word) {
    return PLAIN.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  public static String join(List<String> words) {
    return words.stream().map(Shell::quote).collect(Collectors.joining(" "));
  }

  /** Splits at blanks, with a shell's quotes and backslashes, but expands nothing. */
  public static List<String> split(String text) throws CudaException {
    List<String> words = new ArrayList<>();
    StringBuilder word = new StringBuilder();
    boolean inWord = false;
    char openQuote = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (openQuote == 0 && (Character.isWhitespace(c) || c == NO_BREAK_SPACE)) {
        if (inWord) {
          words.add(word.toString());
        }
        word.setLength(0);
        inWord = false;
        continue;
      }
      inWord = true;
      if (c == '\\' && i + 1 < text.length() && escapes(openQuote, text.charAt(i + 1))) {
        word.append(text.charAt(++i));
      } else if (openQuote == 0 && (c == '\'' || c == '"')) {
        openQuote = c;
      } else if (openQuote != 0 && c == openQuote) {
        openQuote = 0;
      } else {
        word.append(c);
      }
    }
    if (openQuote != 0) {
      throw new CudaException("The closing " + openQuote + " is missing in: " + text);
    }
    if (inWord) {
      words.add(word.toString());
    }
    return words;
  }

  private static boolean escapes(char openQuote, char next) {
    return openQuote == 0 || (openQuote == '"' && "\"\\$`".indexOf(next) >= 0);
  }
}
