package org.cudabeans.support.assist;

import java.util.Optional;
import javax.swing.JEditorPane;
import javax.swing.text.Document;
import javax.swing.text.StyledDocument;
import org.cudabeans.support.file.SourceLanguage;
import org.netbeans.modules.refactoring.spi.ui.ActionsImplementationProvider;
import org.netbeans.modules.refactoring.spi.ui.UI;
import org.openide.cookies.EditorCookie;
import org.openide.text.CloneableEditorSupport;
import org.openide.text.NbDocument;
import org.openide.util.Lookup;
import org.openide.util.lookup.ServiceProvider;
import org.openide.windows.TopComponent;

/** Find Usages and Rename for the name at the caret, ahead of the LSP client's own. */
@ServiceProvider(service = ActionsImplementationProvider.class, position = 90)
public final class RefactoringActions extends ActionsImplementationProvider {
  @Override
  public boolean canFindUsages(Lookup context) {
    return editor(context).isPresent();
  }

  @Override
  public void doFindUsages(Lookup context) {
    editor(context).ifPresent(RefactoringActions::findUsages);
  }

  @Override
  public boolean canRename(Lookup context) {
    return editor(context).isPresent();
  }

  /** The client offers the token that follows the caret as the name. */
  @Override
  public void doRename(Lookup context) {
    editor(context)
        .ifPresent(
            editor ->
                Span.at(editor.getDocument(), editor.getCaretPosition())
                    .ifPresent(name -> offer(editor, name)));
    Lookup.getDefault().lookupAll(ActionsImplementationProvider.class).stream()
        .filter(other -> !(other instanceof RefactoringActions) && other.canRename(context))
        .findFirst()
        .ifPresent(client -> client.doRename(context));
  }

  private static void offer(JEditorPane editor, Span name) {
    editor.setCaretPosition(name.start());
    SourceLanguage.makeTokenOf(name.text(), (StyledDocument) editor.getDocument());
  }

  private static void findUsages(JEditorPane editor) {
    Document document = editor.getDocument();
    Span.at(document, editor.getCaretPosition())
        .ifPresent(
            name ->
                UI.openRefactoringUI(
                    new UsagesUi(new UsageSearch.Subject(document, name)),
                    TopComponent.getRegistry().getActivated()));
  }

  private static Optional<JEditorPane> editor(Lookup context) {
    return Optional.ofNullable(context.lookup(EditorCookie.class))
        .filter(
            cookie ->
                TopComponent.getRegistry().getActivated() instanceof CloneableEditorSupport.Pane)
        .map(NbDocument::findRecentEditorPane)
        .filter(editor -> Editors.fileOf(editor.getDocument()).isPresent());
  }
}
