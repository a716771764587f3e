package org.cudabeans.support.assist;

import java.util.function.Consumer;
import javax.swing.event.DocumentEvent;
import javax.swing.event.DocumentListener;
import javax.swing.text.Document;
import org.netbeans.lib.editor.util.swing.DocumentListenerPriority;
import org.netbeans.lib.editor.util.swing.DocumentUtilities;

/**
 * Keeps the LSP client from indenting. A moment after a brace or a line end is typed, it would
 * overrule our indenter by a count that includes braces in comments and strings. It has no switch
 * for that, so listeners of its priority are told that these two were not typed.
 */
final class IndentGuard {
  private boolean hiding;

  private IndentGuard() {}

  static void protect(Document document) {
    if (document.getProperty(IndentGuard.class) == null) {
      IndentGuard guard = new IndentGuard();
      document.putProperty(IndentGuard.class, guard);
      DocumentUtilities.addPriorityDocumentListener(
          document, new OnInsert(guard::hide), DocumentListenerPriority.FOLD_UPDATE);
      DocumentUtilities.addPriorityDocumentListener(
          document, new OnInsert(guard::reveal), DocumentListenerPriority.VIEW);
    }
  }

  private void hide(DocumentEvent event) {
    Document document = event.getDocument();
    hiding =
        event.getLength() == 1
            && DocumentUtilities.isTypingModification(document)
            && "}\n".indexOf(DocumentUtilities.getText(document).charAt(event.getOffset())) >= 0;
    if (hiding) {
      DocumentUtilities.setTypingModification(document, false);
    }
  }

  /** The caret comes later, and scrolls into view only after typing. */
  private void reveal(DocumentEvent event) {
    if (hiding) {
      DocumentUtilities.setTypingModification(event.getDocument(), true);
    }
  }

  private record OnInsert(Consumer<DocumentEvent> action) implements DocumentListener {
    @Override
    public void insertUpdate(DocumentEvent event) {
      action.accept(event);
    }

    @Override
    public void removeUpdate(DocumentEvent event) {}

    @Override
    public void changedUpdate(DocumentEvent event) {}
  }
}
