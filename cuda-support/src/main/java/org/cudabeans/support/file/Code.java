package org.cudabeans.support.file;

import java.util.List;
import java.util.function.IntFunction;
import javax.swing.text.Document;
import org.netbeans.api.lexer.TokenHierarchy;
import org.netbeans.api.lexer.TokenSequence;
import org.netbeans.lib.editor.util.swing.DocumentUtilities;

/**
 * A source's text, read so that what stands in a comment or literal is never taken for code.
 *
 * @param kinds what the character at an offset is part of
 */
record Code(CharSequence text, IntFunction<Kind> kinds) {
  static final int NONE = -1;
  static final String OPENERS = "([{";
  static final String CLOSERS = ")]}";

  enum Kind {
    CODE,
    COMMENT,
    LITERAL;

    /** By the names that the grammars of build files give. */
    static Kind of(List<?> scopes) {
      for (Object scope : scopes) {
        String name = scope.toString();
        if (name.startsWith("comment")) {
          return COMMENT;
        }
        if (name.startsWith("string")) {
          return LITERAL;
        }
      }
      return CODE;
    }
  }

  /** Good while the document stays locked and unchanged. */
  static Code of(Document document) {
    TokenSequence<?> tokens = TokenHierarchy.get(document).tokenSequence();
    return new Code(
        DocumentUtilities.getText(document),
        offset -> tokens == null ? Kind.CODE : kindAt(tokens, offset));
  }

  private static Kind kindAt(TokenSequence<?> tokens, int offset) {
    tokens.move(offset);
    if (!tokens.moveNext()) {
      return Kind.CODE;
    }
    if (tokens.token().id() instanceof SourceToken token) {
      return token.kind();
    }
    return tokens.token().getProperty("categories") instanceof List<?> scopes
        ? Kind.of(scopes)
        : Kind.CODE;
  }

  /** Outside the text there are only line ends. */
  char charAt(int offset) {
    return offset >= 0 && offset < text.length() ? text.charAt(offset) : '\n';
  }

  Kind kind(int offset) {
    return offset >= 0 && offset < text.length() ? kinds.apply(offset) : Kind.CODE;
  }

  /** Whether one of {@code characters} stands at {@code offset} as code. */
  boolean has(int offset, String characters) {
    return characters.indexOf(charAt(offset)) >= 0 && kind(offset) == Kind.CODE;
  }

  int lineStart(int offset) {
    int start = offset;
    while (charAt(start - 1) != '\n') {
      start--;
    }
    return start;
  }

  String restOfLine(int offset) {
    int end = offset;
    while (charAt(end) != '\n') {
      end++;
    }
    return text.subSequence(offset, end).toString();
  }

  /** Where the text of the line around {@code offset} begins. */
  int textStart(int offset) {
    return skipBlanks(lineStart(offset));
  }

  int skipBlanks(int offset) {
    int end = offset;
    while (charAt(end) == ' ' || charAt(end) == '\t') {
      end++;
    }
    return end;
  }

  /** The bracket that pairs with the one at {@code bracket}, or {@link #NONE}. */
  int partner(int bracket) {
    boolean opens = OPENERS.indexOf(charAt(bracket)) >= 0;
    int type = (opens ? OPENERS : CLOSERS).indexOf(charAt(bracket));
    return unmatched(bracket, charAt(bracket), (opens ? CLOSERS : OPENERS).charAt(type));
  }

  /** The brace that opens the block around {@code offset}, or {@link #NONE}. */
  int blockStart(int offset) {
    return unmatched(offset, '}', '{');
  }

  private int unmatched(int from, char nested, char wanted) {
    int step = CLOSERS.indexOf(wanted) >= 0 ? 1 : -1;
    String pair = "" + nested + wanted;
    int length = text.length();
    int depth = 0;
    for (int at = from + step; at >= 0 && at < length; at += step) {
      if (has(at, pair)) {
        depth += charAt(at) == nested ? 1 : -1;
        if (depth < 0) {
          return at;
        }
      }
    }
    return NONE;
  }
}
