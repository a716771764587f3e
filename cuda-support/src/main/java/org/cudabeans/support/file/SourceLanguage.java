package org.cudabeans.support.file;

import java.util.Collection;
import java.util.List;
import javax.swing.text.StyledDocument;
import org.netbeans.api.editor.mimelookup.MimeRegistration;
import org.netbeans.api.lexer.InputAttributes;
import org.netbeans.api.lexer.Language;
import org.netbeans.spi.lexer.LanguageHierarchy;
import org.netbeans.spi.lexer.Lexer;
import org.netbeans.spi.lexer.LexerRestartInfo;
import org.netbeans.spi.lexer.MutableTextInput;
import org.openide.text.NbDocument;

/** Makes {@link SourceLexer} known to NetBeans. */
public final class SourceLanguage extends LanguageHierarchy<SourceToken> {
  private static final Language<?> CUDA =
      new SourceLanguage(SourceFile.CUDA, Dialect.CUDA).language();
  private static final Language<?> CPP = new SourceLanguage(SourceFile.CPP, Dialect.CPP).language();

  private final String mimeType;
  private final Dialect dialect;

  private SourceLanguage(String mimeType, Dialect dialect) {
    this.mimeType = mimeType;
    this.dialect = dialect;
  }

  @MimeRegistration(mimeType = SourceFile.CUDA, service = Language.class)
  public static Language<?> cuda() {
    return CUDA;
  }

  @MimeRegistration(mimeType = SourceFile.CPP, service = Language.class)
  public static Language<?> cpp() {
    return CPP;
  }

  /** From now on, and in place of any earlier one, this name is a token wherever it is code. */
  public static void makeTokenOf(String name, StyledDocument document) {
    InputAttributes attributes = new InputAttributes();
    attributes.setValue(CUDA, SourceLexer.SINGLED_OUT, name, false);
    attributes.setValue(CPP, SourceLexer.SINGLED_OUT, name, false);
    document.putProperty(InputAttributes.class, attributes);
    if (document.getProperty(MutableTextInput.class) instanceof MutableTextInput<?> input) {
      NbDocument.runAtomic(document, input.tokenHierarchyControl()::rebuild);
    }
  }

  @Override
  protected Collection<SourceToken> createTokenIds() {
    return List.of(SourceToken.values());
  }

  @Override
  protected Lexer<SourceToken> createLexer(LexerRestartInfo<SourceToken> info) {
    return new SourceLexer(info, dialect);
  }

  @Override
  protected String mimeType() {
    return mimeType;
  }
}
