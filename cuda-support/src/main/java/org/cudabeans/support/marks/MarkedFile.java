package org.cudabeans.support.marks;

import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import javax.swing.text.Document;
import javax.swing.text.JTextComponent;
import org.cudabeans.toolchain.diagnostics.Diagnostic;
import org.netbeans.api.editor.EditorRegistry;
import org.netbeans.modules.editor.NbEditorUtilities;
import org.netbeans.spi.editor.hints.ErrorDescription;
import org.netbeans.spi.editor.hints.ErrorDescriptionFactory;
import org.netbeans.spi.editor.hints.HintsController;
import org.netbeans.spi.editor.hints.Severity;
import org.openide.filesystems.FileObject;

/** What one run of a tool said about one file. */
final class MarkedFile {
  private final String layer;
  private final UnaryOperator<String> caption;
  private final FileObject file;
  private final List<Diagnostic> diagnostics;

  /** Made once, since their positions follow edits and outlive the document. */
  private final List<ErrorDescription> marks = new ArrayList<>();

  private Reference<JTextComponent> shownIn = new WeakReference<>(null);

  MarkedFile(
      String layer, FileObject file, List<Diagnostic> diagnostics, UnaryOperator<String> caption) {
    this.layer = layer;
    this.caption = caption;
    this.file = file;
    this.diagnostics = diagnostics;
  }

  void showIfOpen() {
    List<? extends JTextComponent> editors =
        EditorRegistry.componentList().stream()
            .filter(editor -> file.equals(NbEditorUtilities.getFileObject(editor.getDocument())))
            .toList();
    if (editors.isEmpty() || editors.contains(shownIn.get())) {
      return;
    }
    shownIn = new WeakReference<>(editors.get(0));
    Document document = editors.get(0).getDocument();
    if (marks.isEmpty()) {
      document.render(() -> diagnostics.forEach(each -> marks.add(mark(each, document))));
    }
    HintsController.setErrors(file, layer, marks);
  }

  void clear() {
    if (!marks.isEmpty() && file.isValid()) {
      HintsController.setErrors(file, layer, List.of());
    }
  }

  private ErrorDescription mark(Diagnostic diagnostic, Document document) {
    int lines = document.getDefaultRootElement().getElementCount();
    return ErrorDescriptionFactory.createErrorDescription(
        diagnostic.severity().equals("error") ? Severity.ERROR : Severity.WARNING,
        caption.apply(diagnostic.text()),
        document,
        Math.max(1, Math.min(diagnostic.line(), lines)));
  }
}
