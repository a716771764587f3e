package org.cudabeans.support.file;

import javax.swing.text.BadLocationException;
import javax.swing.text.Document;
import javax.swing.text.Element;
import org.jspecify.annotations.Nullable;
import org.netbeans.api.editor.mimelookup.MimeRegistration;
import org.netbeans.api.editor.mimelookup.MimeRegistrations;
import org.netbeans.modules.editor.indent.api.IndentUtils;
import org.netbeans.modules.editor.indent.spi.Context;
import org.netbeans.modules.editor.indent.spi.ExtraLock;
import org.netbeans.modules.editor.indent.spi.IndentTask;

/** Applies {@link Indentation} to a new line, a code template or a selection. */
public final class Indenter implements IndentTask {
  private final Context context;

  private Indenter(Context context) {
    this.context = context;
  }

  @MimeRegistrations({
    @MimeRegistration(mimeType = SourceFile.CUDA, service = IndentTask.Factory.class),
    @MimeRegistration(mimeType = SourceFile.CPP, service = IndentTask.Factory.class),
    @MimeRegistration(mimeType = SourceFile.MAKE, service = IndentTask.Factory.class),
    @MimeRegistration(mimeType = SourceFile.CMAKE, service = IndentTask.Factory.class)
  })
  public static IndentTask.Factory factory() {
    return Indenter::new;
  }

  static Indentation rules(Document document) {
    return new Indentation(
        Code.of(document), IndentUtils.indentLevelSize(document), IndentUtils.tabSize(document));
  }

  @Override
  public void reindent() throws BadLocationException {
    Element lines = context.document().getDefaultRootElement();
    int first = lines.getElementIndex(context.startOffset());
    int last = lines.getElementIndex(context.endOffset());
    for (int line = first; line <= last; line++) {
      indent(lines.getElement(line).getStartOffset(), context.isIndent() && first == last);
    }
  }

  /** Where white space may have a meaning, only a line that is being typed is touched. */
  private void indent(int lineStart, boolean typed) throws BadLocationException {
    Indentation rules = rules(context.document());
    Code code = rules.code();
    Code.Kind around = code.kind(lineStart - 1);
    boolean source =
        context.mimePath().equals(SourceFile.CUDA) || context.mimePath().equals(SourceFile.CPP);
    if (source && around == Code.Kind.CODE && code.charAt(lineStart - 2) != '\\') {
      if (context.isIndent() || !code.restOfLine(lineStart).isBlank()) {
        context.modifyIndent(lineStart, rules.forSource(lineStart));
      }
    } else if (typed && around != Code.Kind.LITERAL) {
      boolean make = context.mimePath().equals(SourceFile.MAKE);
      context.modifyIndent(
          lineStart, make ? rules.forMakefile(lineStart) : rules.likeLineAbove(lineStart));
    }
  }

  @Override
  public @Nullable ExtraLock indentLock() {
    return null;
  }
}
