package org.cudabeans.support.file;

import org.netbeans.api.editor.mimelookup.MimeRegistration;
import org.netbeans.api.editor.mimelookup.MimeRegistrations;
import org.netbeans.spi.editor.typinghooks.TypedBreakInterceptor;

/** Enter between two braces gives the caret and the closing brace a line each. */
public final class OpenedBlock implements TypedBreakInterceptor {
  @MimeRegistrations({
    @MimeRegistration(mimeType = SourceFile.CUDA, service = TypedBreakInterceptor.Factory.class),
    @MimeRegistration(mimeType = SourceFile.CPP, service = TypedBreakInterceptor.Factory.class)
  })
  public static TypedBreakInterceptor.Factory factory() {
    return language -> new OpenedBlock();
  }

  @Override
  public void insert(MutableContext context) {
    Code code = Code.of(context.getDocument());
    int caret = context.getBreakInsertOffset();
    if (code.has(caret - 1, "{") && code.has(caret, "}")) {
      context.setText("\n\n", 0, 1, 1, 2);
    }
  }

  @Override
  public boolean beforeInsert(Context context) {
    return false;
  }

  @Override
  public void afterInsert(Context context) {}

  @Override
  public void cancelled(Context context) {}
}
