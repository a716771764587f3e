package org.cudabeans.toolchain.project;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** What a quick look at a C, C++ or CUDA source tells, without a preprocessor. */
public record SourceText(boolean hasMain, List<Include> includes) {
  private static final Pattern MAIN =
      Pattern.compile("\\b(?:int|auto|void)\\s++main\\s*+\\([^)]*+\\)[^;{]{0,40}+\\{");
  private static final Pattern INCLUDE =
      Pattern.compile("(?m)^[ \\t]*+#[ \\t]*+include[ \\t]*+([<\"])([^>\"\\n\\x00]{1,300}+)[>\"]");

  /** One #include line; {@code quoted} unless it has angle brackets. */
  public record Include(String name, boolean quoted) {}

  public static SourceText read(Path file) {
    return of(ProjectFiles.text(file));
  }

  static SourceText of(String text) {
    return new SourceText(
        text.contains("main") && MAIN.matcher(code(text, false)).find(),
        INCLUDE
            .matcher(code(text, true))
            .results()
            .map(found -> new Include(found.group(2), found.group(1).equals("\"")))
            .toList());
  }

  /** Blanks out comments and, unless they are kept, literals. Lines keep their numbers. */
  public static String code(String text, boolean keepLiterals) {
    char[] code = text.toCharArray();
    int position = 0;
    while (position < code.length) {
      int comment = endOfComment(text, position);
      int end = Math.max(comment, endOfLiteral(text, position));
      if (comment > position || !keepLiterals) {
        for (int i = position; i < end; i++) {
          code[i] = code[i] == '\n' ? '\n' : ' ';
        }
      }
      position = Math.max(end, position + 1);
    }
    return new String(code);
  }

  private static int endOfComment(String text, int start) {
    if (text.startsWith("//", start)) {
      return after(text, "\n", start);
    }
    return text.startsWith("/*", start) ? after(text, "*/", start + 2) : start;
  }

  private static int endOfLiteral(String text, int start) {
    char quote = text.charAt(start);
    char before = start == 0 ? ' ' : text.charAt(start - 1);
    // An apostrophe after a digit separates thousands.
    if (quote != '"' && (quote != '\'' || Character.isDigit(before))) {
      return start;
    }
    int open =
        quote == '"' && before == 'R'
            ? text.substring(start, Math.min(start + 18, text.length())).indexOf('(')
            : -1;
    if (open > 0) {
      return after(text, ")" + text.substring(start + 1, start + open) + "\"", start + open);
    }
    int end = start + 1;
    while (end < text.length() && text.charAt(end) != quote && text.charAt(end) != '\n') {
      end += text.charAt(end) == '\\' ? 2 : 1;
    }
    return Math.min(end + 1, text.length());
  }

  private static int after(String text, String closing, int from) {
    int found = text.indexOf(closing, from);
    return found < 0 ? text.length() : found + closing.length();
  }
}
