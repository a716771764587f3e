package org.cudabeans.support.file;

import static org.netbeans.spi.lexer.LexerInput.EOF;

import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.netbeans.api.lexer.Token;
import org.netbeans.spi.lexer.Lexer;
import org.netbeans.spi.lexer.LexerInput;
import org.netbeans.spi.lexer.LexerRestartInfo;
import org.netbeans.spi.lexer.TokenFactory;

/**
 * Cuts C++ and CUDA into tokens of at most a line. A key that opens or closes a comment has the
 * rest of the file lexed on the event thread, so it makes few tokens and leaves words alone: for
 * 20,000 lines, a TextMate grammar takes a second, and a token for each word 60 ms.
 */
final class SourceLexer implements Lexer<SourceToken> {
  /** The input attribute for a name that is to be a token of its own. */
  static final String SINGLED_OUT = "singledOut";

  private static final Set<String> ENCODING_PREFIXES = Set.of("u8", "u", "U", "L");
  private static final Set<String> RAW_PREFIXES = Set.of("R", "u8R", "uR", "UR", "LR");
  private static final int MAX_DELIMITER = 16;
  private static final int BYTE_ORDER_MARK = 0xFEFF;

  /** What the next token continues. */
  private enum Place {
    LINE_START,
    CODE,
    BLOCK_COMMENT,
    LINE_COMMENT,
    STRING,
    INCLUDE,
    MESSAGE
  }

  private static final List<Place> PLACES = List.of(Place.values());

  private final LexerInput in;
  private final TokenFactory<SourceToken> tokens;
  private final Dialect dialect;
  private final @Nullable String singledOut;
  private Place place = Place.LINE_START;
  private boolean inLaunch;
  private @Nullable String rawEnd;

  SourceLexer(LexerRestartInfo<SourceToken> info, Dialect dialect) {
    this.dialect = dialect;
    in = info.input();
    tokens = info.tokenFactory();
    singledOut = (String) info.getAttributeValue(SINGLED_OUT);
    if (info.state() instanceof Integer packed) {
      place = PLACES.get(packed / 2);
      inLaunch = packed % 2 == 1;
    } else if (info.state() instanceof String end) {
      place = Place.CODE;
      rawEnd = end;
    }
  }

  /** NetBeans keeps one for each token, and a small number takes it only a byte. */
  @Override
  public Object state() {
    return rawEnd != null ? rawEnd : (Object) (PLACES.indexOf(place) * 2 + (inLaunch ? 1 : 0));
  }

  @Override
  public void release() {}

  @Override
  public @Nullable Token<SourceToken> nextToken() {
    int first = peek();
    if (first == EOF) {
      return null;
    }
    return tokens.createToken(rawEnd != null ? rawString(rawEnd) : next(first));
  }

  private SourceToken next(int first) {
    return switch (place) {
      case LINE_START, CODE -> code();
      case BLOCK_COMMENT -> blockComment();
      case LINE_COMMENT -> first == '\n' ? code() : restOfLine(SourceToken.COMMENT);
      case MESSAGE -> first == '\n' ? code() : restOfLine(SourceToken.STRING);
      case STRING -> first == '\n' ? code() : first == '\\' ? escape() : string();
      case INCLUDE -> first == '<' || first == '"' ? headerName() : code();
    };
  }

  /** Code up to the next opener, or what that opens if no code comes before it. */
  private SourceToken code() {
    for (int next = in.read(); next != '\n' && next != EOF; next = in.read()) {
      inLaunch &= next != ';';
      if (isOpener(next)) {
        String prefix = next == '"' || next == '\'' ? literalPrefix(next) : "";
        place = next == '#' ? Place.LINE_START : Place.CODE;
        if (in.readLength() == prefix.length() + 1) {
          return opened(next, prefix);
        }
        in.backup(prefix.length() + 1);
        return SourceToken.CODE;
      }
    }
    place = Place.LINE_START;
    return SourceToken.CODE;
  }

  private boolean isOpener(int last) {
    return switch (last) {
      case '"' -> true;
      // In a number it separates digits.
      case '\'' -> wordBefore().isEmpty() || !Character.isDigit(wordBefore().charAt(0));
      case '/' -> peek() == '*' || peek() == '/';
      case '#' ->
          place == Place.LINE_START && lengthBefore(SourceLexer::isBlank) == in.readLength() - 1;
      case '<' -> dialect == Dialect.CUDA && comes("<<") && !wordBefore().equals("operator");
      // Any other >>> closes templates.
      case '>' -> inLaunch && comes(">>") && !comes(">>>");
      default -> singledOut != null && last == singledOut.charAt(0) && begins(singledOut);
    };
  }

  private boolean begins(String name) {
    if (lengthBefore(SourceLexer::isInName) > 0 || !accept(name.substring(1))) {
      return false;
    }
    boolean whole = !isInName(peek()) && peek() != '"' && peek() != '\'';
    in.backup(name.length() - 1);
    return whole;
  }

  private SourceToken opened(int opener, String prefix) {
    return switch (opener) {
      case '"' -> RAW_PREFIXES.contains(prefix) ? rawOpening() : string();
      case '\'' -> character();
      case '/' -> in.read() == '*' ? blockComment() : lineComment();
      case '#' -> directive();
      case '<', '>' -> {
        inLaunch = opener == '<';
        accept(inLaunch ? "<<" : ">>");
        yield SourceToken.LAUNCH;
      }
      default -> {
        skip(SourceLexer::isInName);
        yield SourceToken.CODE;
      }
    };
  }

  private String literalPrefix(int quote) {
    String word = wordBefore();
    boolean raw = quote == '"' && RAW_PREFIXES.contains(word);
    return raw || ENCODING_PREFIXES.contains(word) ? word : "";
  }

  /** The name or number that ends before the last character read. */
  private String wordBefore() {
    int end = in.readLength() - 1;
    return in.readText(end - lengthBefore(part -> isInName(part) || part == '\''), end).toString();
  }

  private int lengthBefore(IntPredicate wanted) {
    CharSequence read = in.readText();
    int end = read.length() - 1;
    int start = end;
    while (start > 0 && wanted.test(read.charAt(start - 1))) {
      start--;
    }
    return end - start;
  }

  private SourceToken directive() {
    String name = wordAfterBlanks();
    if (name.equals("pragma")) {
      wordAfterBlanks();
    }
    place =
        switch (name) {
          case "include", "include_next" -> Place.INCLUDE;
          case "error", "warning" -> Place.MESSAGE;
          default -> Place.CODE;
        };
    skip(SourceLexer::isBlank);
    return SourceToken.DIRECTIVE;
  }

  private String wordAfterBlanks() {
    skip(SourceLexer::isBlank);
    int start = in.readLength();
    skip(SourceLexer::isInName);
    return in.readText(start, in.readLength()).toString();
  }

  private SourceToken headerName() {
    char closer = in.read() == '<' ? '>' : '"';
    skip(next -> next != closer && next != '\n');
    accept(String.valueOf(closer));
    place = Place.CODE;
    return SourceToken.STRING;
  }

  private SourceToken lineComment() {
    place = Place.LINE_COMMENT;
    return restOfLine(SourceToken.COMMENT);
  }

  /** The line's end is left out, unless a backslash escapes it. */
  private SourceToken restOfLine(SourceToken kind) {
    skip(next -> next != '\n');
    if (in.readText().charAt(in.readLength() - 1) == '\\') {
      accept("\n");
    }
    return kind;
  }

  private SourceToken blockComment() {
    place = findsInLine("*/") ? Place.CODE : Place.BLOCK_COMMENT;
    return SourceToken.COMMENT;
  }

  private SourceToken rawOpening() {
    int start = in.readLength();
    skip(next -> !Character.isWhitespace(next) && "()\\".indexOf(next) < 0);
    String delimiter = in.readText(start, in.readLength()).toString();
    if (delimiter.length() <= MAX_DELIMITER && accept("(")) {
      return rawString(")" + delimiter + '"');
    }
    in.backup(delimiter.length());
    return string();
  }

  private SourceToken rawString(String end) {
    rawEnd = findsInLine(end) ? null : end;
    inLaunch &= rawEnd == null;
    return SourceToken.STRING;
  }

  /** Reads through {@code end}, or else through the line's end. */
  private boolean findsInLine(String end) {
    int lead = end.charAt(0);
    for (int next = in.read(); next != '\n' && next != EOF; next = in.read()) {
      if (next == lead && accept(end.substring(1))) {
        return true;
      }
    }
    return false;
  }

  /** Up to an escape, or the end. */
  private SourceToken string() {
    skip(next -> next != '"' && next != '\\' && next != '\n');
    place = accept("\"") ? Place.CODE : Place.STRING;
    return SourceToken.STRING;
  }

  private SourceToken escape() {
    in.read();
    int letter = in.read();
    boolean octal = Character.isDigit(letter);
    int digits = octal ? 2 : letter == 'u' ? 4 : letter == 'U' || letter == 'x' ? 8 : 0;
    for (; digits > 0 && Character.digit(peek(), octal ? 8 : 16) >= 0; digits--) {
      in.read();
    }
    return SourceToken.ESCAPE;
  }

  /** A lone apostrophe, as in text under #if 0, colours nothing. */
  private SourceToken character() {
    int opened = in.readLength();
    for (int next = peek(); next != '\n' && next != EOF; next = peek()) {
      in.read();
      if (next == '\'') {
        return SourceToken.CHAR;
      }
      if (next == '\\' && !accept("\\")) {
        accept("'");
      }
    }
    in.backup(in.readLength() - opened);
    return SourceToken.CODE;
  }

  private static boolean isBlank(int part) {
    return part == ' ' || part == '\t' || part == BYTE_ORDER_MARK;
  }

  private static boolean isInName(int part) {
    return part == '_' || Character.isLetterOrDigit(part);
  }

  private int peek() {
    int next = in.read();
    in.backup(1);
    return next;
  }

  private boolean accept(String text) {
    for (int at = 0; at < text.length(); at++) {
      if (in.read() != text.charAt(at)) {
        in.backup(at + 1);
        return false;
      }
    }
    return true;
  }

  private boolean comes(String text) {
    boolean found = accept(text);
    in.backup(found ? text.length() : 0);
    return found;
  }

  private void skip(IntPredicate wanted) {
    int next = in.read();
    while (next != EOF && wanted.test(next)) {
      next = in.read();
    }
    in.backup(1);
  }
}
