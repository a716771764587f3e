package org.cudabeans.support.assist;

import java.util.List;
import java.util.Set;
import javax.swing.text.Document;
import org.cudabeans.support.file.SourceFile;
import org.jspecify.annotations.Nullable;
import org.netbeans.api.editor.mimelookup.MimeRegistration;
import org.netbeans.api.editor.mimelookup.MimeRegistrations;
import org.netbeans.lib.editor.hyperlink.spi.HyperlinkProviderExt;
import org.netbeans.lib.editor.hyperlink.spi.HyperlinkType;
import org.openide.awt.StatusDisplayer;
import org.openide.text.Line;
import org.openide.text.NbDocument;
import org.openide.util.NbBundle.Messages;

/**
 * Ctrl+click on a name or an included file. It comes before the LSP client's link, which waits for
 * the server on the event thread and goes nowhere if a name has two definitions.
 */
@MimeRegistrations({
  @MimeRegistration(
      mimeType = SourceFile.CUDA,
      service = HyperlinkProviderExt.class,
      position = 100),
  @MimeRegistration(mimeType = SourceFile.CPP, service = HyperlinkProviderExt.class, position = 100)
})
public final class Definitions implements HyperlinkProviderExt {
  @Override
  public Set<HyperlinkType> getSupportedHyperlinkTypes() {
    return Set.of(HyperlinkType.GO_TO_DECLARATION);
  }

  @Override
  public boolean isHyperlinkPoint(Document document, int offset, HyperlinkType type) {
    return getHyperlinkSpan(document, offset, type) != null;
  }

  @Override
  public int @Nullable [] getHyperlinkSpan(Document document, int offset, HyperlinkType type) {
    return Span.at(document, offset).map(span -> new int[] {span.start(), span.end()}).orElse(null);
  }

  @Override
  public void performClickAction(Document document, int offset, HyperlinkType type) {
    Question.ask("textDocument/definition", document, offset)
        .ifPresent(
            question ->
                question.whenAnswered(
                    places -> Workspaces.DOCUMENTS.execute(() -> open(places)),
                    StatusDisplayer.getDefault()::setStatusText));
  }

  @Override
  public @Nullable String getTooltipText(Document document, int offset, HyperlinkType type) {
    return null;
  }

  @Messages("NoDefinition=No declaration was found.")
  private static void open(Message answer) {
    List<Place> places = Place.all(answer);
    if (places.isEmpty()) {
      StatusDisplayer.getDefault().setStatusText(Bundle.NoDefinition());
    } else {
      Place first = places.get(0);
      NbDocument.openDocument(
          first.file(),
          first.line(),
          first.start(),
          Line.ShowOpenType.OPEN,
          Line.ShowVisibilityType.FOCUS);
    }
  }
}
