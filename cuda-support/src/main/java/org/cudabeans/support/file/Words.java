package org.cudabeans.support.file;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.netbeans.api.lexer.TokenSequence;

/** Finds, one after the other, the words of a stretch of code that have a meaning. */
final class Words {
  private static final Pattern WORD =
      Pattern.compile(
          "(?:\\d|(?<![\\w.])\\.\\d)(?:[eEpP][+-]|[\\w'.]){0,200}|[\\w$]+",
          Pattern.UNICODE_CHARACTER_CLASS);

  record Word(int start, int end, Dialect.Meaning meaning) {}

  private final TokenSequence<?> tokens;
  private final Dialect dialect;
  private final int start;
  private final int end;
  private final Matcher inToken = WORD.matcher("");

  /** A word that crosses {@code start} or {@code end} is cut there. */
  Words(TokenSequence<?> tokens, Dialect dialect, int start, int end) {
    this.tokens = tokens;
    this.dialect = dialect;
    this.start = start;
    this.end = end;
    tokens.move(start);
  }

  Optional<Word> next() {
    do {
      while (inToken.find()) {
        int from = Math.max(start, tokens.offset() + inToken.start());
        int to = Math.min(end, tokens.offset() + inToken.end());
        Optional<Dialect.Meaning> meaning =
            from < to ? dialect.meaningOf(inToken.group()) : Optional.empty();
        if (meaning.isPresent()) {
          return Optional.of(new Word(from, to, meaning.get()));
        }
      }
    } while (enterNextToken());
    return Optional.empty();
  }

  private boolean enterNextToken() {
    boolean entered = tokens.isValid() && tokens.moveNext() && tokens.offset() < end;
    boolean code = entered && tokens.token().id() == SourceToken.CODE;
    inToken.reset(code ? tokens.token().text().toString() : "");
    return entered;
  }
}
