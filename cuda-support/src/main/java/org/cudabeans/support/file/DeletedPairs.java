package org.cudabeans.support.file;

import javax.swing.text.BadLocationException;
import org.netbeans.api.editor.mimelookup.MimePath;
import org.netbeans.api.editor.mimelookup.MimeRegistration;
import org.netbeans.api.editor.mimelookup.MimeRegistrations;
import org.netbeans.spi.editor.typinghooks.DeletedTextInterceptor;

/** Backspace inside an empty pair takes both halves. */
public final class DeletedPairs implements DeletedTextInterceptor {
  private final MimePath language;

  private DeletedPairs(MimePath language) {
    this.language = language;
  }

  @MimeRegistrations({
    @MimeRegistration(mimeType = SourceFile.CUDA, service = DeletedTextInterceptor.Factory.class),
    @MimeRegistration(mimeType = SourceFile.CPP, service = DeletedTextInterceptor.Factory.class)
  })
  public static DeletedTextInterceptor.Factory factory() {
    return DeletedPairs::new;
  }

  @Override
  public void remove(Context context) throws BadLocationException {
    int pair = TypedPairs.OPENERS.indexOf(context.getText().charAt(0));
    if (pair < 0 || !context.isBackwardDelete() || !TypedPairs.isWanted(language)) {
      return;
    }
    // The opening half is gone already.
    int caret = context.getOffset() - 1;
    Code code = Code.of(context.getDocument());
    if (code.charAt(caret) == TypedPairs.CLOSERS.charAt(pair)
        && code.kind(caret - 1) == Code.Kind.CODE) {
      context.getDocument().remove(caret, 1);
    }
  }

  @Override
  public boolean beforeRemove(Context context) {
    return false;
  }

  @Override
  public void afterRemove(Context context) {}

  @Override
  public void cancelled(Context context) {}
}
