package org.cudabeans.support.file;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.prefs.Preferences;
import javax.swing.text.BadLocationException;
import javax.swing.text.Document;
import org.netbeans.api.editor.document.AtomicLockDocument;
import org.netbeans.api.editor.document.LineDocumentUtils;
import org.netbeans.api.editor.mimelookup.MimeLookup;
import org.netbeans.api.editor.mimelookup.MimePath;
import org.netbeans.api.editor.mimelookup.MimeRegistration;
import org.netbeans.api.editor.mimelookup.MimeRegistrations;
import org.netbeans.api.editor.settings.SimpleValueNames;
import org.netbeans.modules.editor.indent.api.Indent;
import org.netbeans.spi.editor.typinghooks.TypedTextInterceptor;

/** Closes a bracket or string as it is opened, and moves a typed brace or label into its column. */
public final class TypedPairs implements TypedTextInterceptor {
  static final String OPENERS = Code.OPENERS + '"';
  static final String CLOSERS = Code.CLOSERS + '"';

  private final MimePath language;

  private TypedPairs(MimePath language) {
    this.language = language;
  }

  @MimeRegistrations({
    @MimeRegistration(mimeType = SourceFile.CUDA, service = TypedTextInterceptor.Factory.class),
    @MimeRegistration(mimeType = SourceFile.CPP, service = TypedTextInterceptor.Factory.class)
  })
  public static TypedTextInterceptor.Factory factory() {
    return TypedPairs::new;
  }

  static boolean isWanted(MimePath language) {
    return MimeLookup.getLookup(language)
        .lookup(Preferences.class)
        .getBoolean(SimpleValueNames.COMPLETION_PAIR_CHARACTERS, true);
  }

  @Override
  public void insert(MutableContext context) throws BadLocationException {
    String typed = context.getText();
    boolean replaces = context.getComponent().getSelectedText() != null;
    if (typed.length() != 1
        || !(OPENERS + CLOSERS).contains(typed)
        || replaces
        || !isWanted(language)) {
      return;
    }
    Code code = Code.of(context.getDocument());
    int caret = context.getOffset();
    if (code.charAt(caret) == typed.charAt(0) && isSpareCloser(code, caret)) {
      context.getDocument().remove(caret, 1);
    } else if (OPENERS.contains(typed) && hasRoomForPair(code, caret)) {
      context.setText(typed + CLOSERS.charAt(OPENERS.indexOf(typed)), 1);
    }
  }

  /** Whether typing the character after the caret once more would be one too many. */
  private static boolean isSpareCloser(Code code, int caret) {
    if (code.charAt(caret) == '"') {
      return code.kind(caret - 1) == Code.Kind.LITERAL
          && code.kind(caret + 1) != Code.Kind.LITERAL
          && code.charAt(caret - 1) != '\\';
    }
    if (!code.has(caret, Code.CLOSERS)) {
      return false;
    }
    String closer = String.valueOf(code.charAt(caret));
    String opener = String.valueOf(OPENERS.charAt(CLOSERS.indexOf(closer)));
    int open = 0;
    for (int at = code.lineStart(caret); code.charAt(at) != '\n'; at++) {
      if (code.has(at, opener)) {
        open++;
      } else if (code.has(at, closer)) {
        open--;
      }
    }
    return open == 0;
  }

  private static boolean hasRoomForPair(Code code, int caret) {
    if (!code.has(caret, " \t\n)]};,")) {
      return false;
    }
    // A line's end belongs neither to its comment nor to a string that is still open.
    return switch (code.kind(caret - 1)) {
      case CODE -> true;
      case COMMENT, LITERAL -> code.charAt(caret) != '\n';
    };
  }

  @Override
  public void afterInsert(Context context) {
    Document document = context.getDocument();
    int offset = context.getOffset();
    AtomicBoolean moves = new AtomicBoolean();
    document.render(() -> moves.set(decidesColumn(Indenter.rules(document), offset)));
    if (moves.get()) {
      Indent indent = Indent.get(document);
      indent.lock();
      try {
        LineDocumentUtils.asRequired(document, AtomicLockDocument.class)
            .runAtomicAsUser(() -> reindent(indent, offset));
      } finally {
        indent.unlock();
      }
    }
  }

  private static boolean decidesColumn(Indentation rules, int offset) {
    Code code = rules.code();
    return (code.has(offset, "{}#") && code.textStart(offset) == offset)
        || (code.charAt(offset + 1) == '\n' && rules.endsLabel(offset));
  }

  private static void reindent(Indent indent, int offset) {
    try {
      indent.reindent(offset);
    } catch (BadLocationException e) {
      throw new IllegalStateException("The character that was just typed is gone", e);
    }
  }

  @Override
  public boolean beforeInsert(Context context) {
    return false;
  }

  @Override
  public void cancelled(Context context) {}
}
