package org.cudabeans.support.file;

import java.util.Locale;
import org.netbeans.api.lexer.TokenId;

/** What a piece of C++ or CUDA is. In lower case, each is the name of its colour. */
enum SourceToken implements TokenId {
  /** Whatever else is in a line. {@link WordColors} colours its words. */
  CODE,
  DIRECTIVE,
  LAUNCH,
  COMMENT,
  STRING,
  CHAR,
  ESCAPE;

  private final String category = name().toLowerCase(Locale.ROOT);

  @Override
  public String primaryCategory() {
    return category;
  }

  Code.Kind kind() {
    return switch (this) {
      case COMMENT -> Code.Kind.COMMENT;
      case STRING, CHAR, ESCAPE -> Code.Kind.LITERAL;
      case CODE, DIRECTIVE, LAUNCH -> Code.Kind.CODE;
    };
  }
}
