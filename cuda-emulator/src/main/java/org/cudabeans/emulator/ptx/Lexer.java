package org.cudabeans.emulator.ptx;

/** Cuts PTX into tokens, one at a time, and holds the current one. */
final class Lexer {
  enum Kind {
    NAME,
    /** A word that starts with a dot, which is not part of its text. */
    DIRECTIVE,
    NUMBER,
    STRING,
    PUNCTUATION,
    END
  }

  private static final int MAX_NESTING = 200;
  private static final String[] TWO_CHARACTER_OPERATORS = {
    "<<", ">>", "<=", ">=", "==", "!=", "&&", "||"
  };

  private final char[] source;
  private int next;
  private int line = 1;
  private int nesting;
  private Kind kind = Kind.END;
  private String text = "";

  Lexer(String source) {
    this.source = source.toCharArray();
    advance();
  }

  Kind kind() {
    return kind;
  }

  String text() {
    return text;
  }

  int line() {
    return line;
  }

  boolean at(String punctuation) {
    return kind == Kind.PUNCTUATION && text.equals(punctuation);
  }

  /** Whether the token after the current one is a name. */
  boolean beforeName() {
    int ahead = 0;
    while (peek(ahead) == ' ' || peek(ahead) == '\t') {
      ahead++;
    }
    return peek(ahead) == '%' || (isWordPart(peek(ahead)) && !isDigit(peek(ahead)));
  }

  boolean accept(String punctuation) {
    return accept(Kind.PUNCTUATION, punctuation);
  }

  boolean accept(Kind wanted, String word) {
    boolean found = kind == wanted && text.equals(word);
    if (found) {
      advance();
    }
    return found;
  }

  void expect(String punctuation) {
    if (!accept(punctuation)) {
      throw unexpected("'" + punctuation + "'");
    }
  }

  String take(Kind wanted, String description) {
    if (kind != wanted) {
      throw unexpected(description);
    }
    String taken = text;
    advance();
    return taken;
  }

  String name() {
    return take(Kind.NAME, "a name");
  }

  /** Passes over everything up to and including the given punctuation. */
  void skipPast(String punctuation) {
    while (!accept(punctuation)) {
      if (kind == Kind.END) {
        throw unexpected("'" + punctuation + "'");
      }
      advance();
    }
  }

  /** Called around each recursive step of a parser, so that no input overflows the stack. */
  void descend() {
    if (++nesting > MAX_NESTING) {
      throw error("nesting is deeper than " + MAX_NESTING + " levels");
    }
  }

  void ascend() {
    nesting--;
  }

  PtxException error(String message) {
    return new PtxException(line, message);
  }

  PtxException unexpected(String expected) {
    String found = "'" + (kind == Kind.DIRECTIVE ? "." : "") + text + "'";
    return error("expected " + expected + " but found " + (kind == Kind.END ? "the end" : found));
  }

  void advance() {
    skipSpaceAndComments();
    int start = next;
    char first = peek(0);
    if (next >= source.length) {
      found(Kind.END, start);
    } else if (isDigit(first)) {
      number();
    } else if (first == '"') {
      string();
    } else if (first == '.' && isWordPart(peek(1))) {
      do {
        next += peek(0) == ':' ? 2 : 1;
        skipWord();
      } while (peek(0) == ':' && peek(1) == ':');
      found(Kind.DIRECTIVE, start + 1);
    } else if (isWordPart(first) || (first == '%' && isWordPart(peek(1)))) {
      next++;
      skipWord();
      found(Kind.NAME, start);
    } else {
      punctuation(first);
    }
  }

  private void found(Kind foundKind, int start) {
    kind = foundKind;
    text = new String(source, start, next - start);
  }

  private void punctuation(char first) {
    if ("{}[](),;:@!|+-*/%<>=&^~?".indexOf(first) < 0) {
      throw error("unexpected character U+" + Integer.toHexString(0x10000 | first).substring(1));
    }
    int start = next++;
    for (String operator : TWO_CHARACTER_OPERATORS) {
      if (operator.charAt(0) == first && operator.charAt(1) == peek(0)) {
        next++;
        break;
      }
    }
    found(Kind.PUNCTUATION, start);
  }

  private void number() {
    int start = next;
    boolean decimal = peek(0) != '0' || "xXfFdD".indexOf(peek(1)) < 0;
    skipWord();
    if (decimal && peek(0) == '.') {
      next++;
      skipWord();
    }
    boolean exponent = decimal && (peek(-1) == 'e' || peek(-1) == 'E');
    if (exponent && (peek(0) == '+' || peek(0) == '-')) {
      next++;
      skipWord();
    }
    found(Kind.NUMBER, start);
  }

  /** Reads a string. An octal escape stands for one byte, as each character of the source does. */
  private void string() {
    StringBuilder value = new StringBuilder();
    next++;
    while (peek(0) != '"') {
      if (next >= source.length || peek(0) == '\n') {
        throw error("a string is not closed");
      }
      char c = source[next++];
      value.append(c == '\\' ? escape() : c);
    }
    next++;
    kind = Kind.STRING;
    text = value.toString();
  }

  private char escape() {
    int code = 0;
    int digits = 0;
    for (; digits < 3 && peek(0) >= '0' && peek(0) <= '7'; digits++) {
      code = code * 8 + source[next++] - '0';
    }
    if (digits > 0) {
      return (char) (code & 0xff);
    }
    next++;
    int named = "bfnrt".indexOf(peek(-1));
    return named < 0 ? peek(-1) : "\b\f\n\r\t".charAt(named);
  }

  private void skipSpaceAndComments() {
    while (next < source.length) {
      char c = source[next];
      if (c == ' ' || (c >= '\t' && c <= '\r')) {
        skipCharacter();
      } else if (c == '/' && peek(1) == '/') {
        while (next < source.length && source[next] != '\n') {
          next++;
        }
      } else if (c == '/' && peek(1) == '*') {
        skipBlockComment();
      } else {
        return;
      }
    }
  }

  private void skipBlockComment() {
    next += 2;
    while (peek(0) != '*' || peek(1) != '/') {
      if (next >= source.length) {
        throw error("a comment is not closed");
      }
      skipCharacter();
    }
    next += 2;
  }

  private void skipCharacter() {
    if (source[next++] == '\n') {
      line++;
    }
  }

  private void skipWord() {
    while (isWordPart(peek(0))) {
      next++;
    }
  }

  private char peek(int ahead) {
    return next + ahead < source.length ? source[next + ahead] : '\0';
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isWordPart(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || isDigit(c) || c == '_' || c == '$';
  }
}
