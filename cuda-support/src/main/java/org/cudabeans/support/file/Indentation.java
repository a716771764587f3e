package org.cudabeans.support.file;

import static org.cudabeans.support.file.Code.NONE;

import java.util.regex.Pattern;

/**
 * The column at which a line should begin, judged from the lines before it, so that a file keeps
 * the style that it has.
 */
record Indentation(Code code, int width, int tabSize) {
  private static final Pattern CASE = Pattern.compile("(case\\b.*[^:]|default\\s*):(?!:)");
  private static final Pattern ACCESS = Pattern.compile("(public|protected|private)\\s*:(?!:)");
  private static final Pattern CONTROL = Pattern.compile("(}\\s*)?(if|else|for|while|do)\\b");
  private static final Pattern FLAT_BLOCK =
      Pattern.compile("(inline )?namespace\\b|extern \"C\" *\\{");
  private static final Pattern RULE = Pattern.compile("[^\\s#=:][^#=:]*+::?+(?!=)[^=]*");

  int forSource(int lineStart) {
    int first = code.skipBlanks(lineStart);
    if (code.has(first, "#")) {
      return 0;
    }
    if (code.has(first, "}") || starts(first, ACCESS)) {
      return headIndent(code.blockStart(first));
    }
    if (starts(first, CASE)) {
      int block = code.blockStart(first);
      int sibling = nextCode(block);
      return sibling < first ? indentAt(sibling) : headIndent(block) + width;
    }
    int last = previousCode(lineStart);
    if (last == NONE) {
      return 0;
    }
    if (code.has(last, "{")) {
      return headIndent(last) + (starts(head(last), FLAT_BLOCK) ? 0 : width);
    }
    if (code.has(last, "}")) {
      return headIndent(code.partner(last));
    }
    return endsLabel(last) ? indentAt(last) + width : afterStatement(last, first);
  }

  /** A recipe follows a rule. */
  int forMakefile(int lineStart) {
    String above = code.restOfLine(code.lineStart(Math.max(lineStart - 1, 0)));
    return RULE.matcher(above).matches() && !above.startsWith(".PHONY")
        ? tabSize
        : likeLineAbove(lineStart);
  }

  int likeLineAbove(int lineStart) {
    return lineStart == 0 ? 0 : indentAt(lineStart - 1);
  }

  boolean endsLabel(int offset) {
    int first = code.textStart(offset);
    return code.has(offset, ":") && (starts(first, CASE) || starts(first, ACCESS));
  }

  private int afterStatement(int last, int first) {
    boolean finished = code.has(last, ";");
    int start = last;
    int at = finished ? previousCode(last) : last;
    if (finished && code.has(at, "}")) {
      return headIndent(code.partner(at));
    }
    while (at != NONE && !code.has(at, ";{}([") && !endsLabel(at)) {
      start = code.has(at, ")]") ? Math.max(code.partner(at), 0) : at;
      at = previousCode(start);
    }
    if (code.has(at, "([")) {
      boolean followed = at != last && code.lineStart(start) == code.lineStart(at);
      int hanging = code.has(first, ")]") ? 0 : width;
      return followed ? column(start) : indentAt(at) + hanging;
    }
    if (finished || code.has(first, "{")) {
      return indentAt(start);
    }
    if (starts(head(last + 1), CONTROL)) {
      return headIndent(last + 1) + width;
    }
    return code.has(last, "=+-*/%&|^?:<") ? indentAt(start) + width : headIndent(last + 1);
  }

  /** The start of the line that leads up to {@code offset}, taking parentheses as one line. */
  private int head(int offset) {
    int at = offset - 1;
    while (code.charAt(at) != '\n') {
      at = (code.has(at, ")") ? Math.max(code.partner(at), 0) : at) - 1;
    }
    return code.skipBlanks(at + 1);
  }

  private int headIndent(int offset) {
    return offset == NONE ? 0 : column(head(offset));
  }

  private int previousCode(int before) {
    for (int at = before - 1; at >= 0; at--) {
      if (code.charAt(at) == '\n' && isDirective(at)) {
        at = code.lineStart(at);
      } else if (isCode(at)) {
        return at;
      }
    }
    return NONE;
  }

  private int nextCode(int after) {
    int at = after + 1;
    while (at < code.text().length() && !isCode(at)) {
      at++;
    }
    return at;
  }

  private boolean isDirective(int offset) {
    int start = code.lineStart(offset);
    while (code.charAt(start - 2) == '\\') {
      start = code.lineStart(start - 1);
    }
    return code.has(code.skipBlanks(start), "#");
  }

  private boolean isCode(int offset) {
    return !Character.isWhitespace(code.charAt(offset)) && code.kind(offset) != Code.Kind.COMMENT;
  }

  private boolean starts(int offset, Pattern pattern) {
    return pattern.matcher(code.restOfLine(offset)).lookingAt();
  }

  private int indentAt(int offset) {
    return column(code.textStart(offset));
  }

  private int column(int offset) {
    int column = 0;
    for (int at = code.lineStart(offset); at < offset; at++) {
      column += code.charAt(at) == '\t' ? tabSize - column % tabSize : 1;
    }
    return column;
  }
}
