package org.cudabeans.support.listing;

import java.awt.EventQueue;
import java.awt.Rectangle;
import java.beans.PropertyChangeListener;
import java.util.List;
import javax.swing.JEditorPane;
import javax.swing.event.CaretListener;
import javax.swing.text.BadLocationException;
import javax.swing.text.Element;
import javax.swing.text.JTextComponent;
import org.cudabeans.toolchain.kernels.Listing;
import org.jspecify.annotations.Nullable;
import org.netbeans.api.editor.EditorRegistry;
import org.netbeans.modules.editor.NbEditorUtilities;
import org.openide.cookies.LineCookie;
import org.openide.loaders.DataObject;
import org.openide.text.Line;

/**
 * Keeps the carets of a source and its listing on matching lines. The listing knows the lines as
 * they were saved, which NetBeans calls original.
 */
final class CaretLink {
  private final DataObject source;
  private final Listing listing;
  private final JEditorPane pane;
  private final PropertyChangeListener editors = event -> findEditor();
  private final CaretListener sourceCaret = event -> EventQueue.invokeLater(this::followSource);
  private final CaretListener listingCaret = event -> EventQueue.invokeLater(this::followListing);
  private @Nullable JTextComponent editor;
  private int linkedLine = -1;
  private int seenLine = -1;
  private boolean connected;

  /** {@code pane} shows the text of {@code listing}. */
  CaretLink(DataObject source, Listing listing, JEditorPane pane) {
    this.source = source;
    this.listing = listing;
    this.pane = pane;
  }

  void connect() {
    connected = true;
    pane.addCaretListener(listingCaret);
    EditorRegistry.addPropertyChangeListener(editors);
    findEditor();
  }

  void disconnect() {
    connected = false;
    pane.removeCaretListener(listingCaret);
    EditorRegistry.removePropertyChangeListener(editors);
    watch(null);
  }

  private void findEditor() {
    watch(
        EditorRegistry.componentList().stream()
            .filter(each -> source.equals(NbEditorUtilities.getDataObject(each.getDocument())))
            .findFirst()
            .orElse(null));
    EventQueue.invokeLater(this::followSource);
  }

  private void watch(@Nullable JTextComponent fresh) {
    if (editor != null) {
      editor.removeCaretListener(sourceCaret);
    }
    editor = fresh;
    if (fresh != null) {
      fresh.addCaretListener(sourceCaret);
    }
  }

  private void followSource() {
    if (editor == null || caretLine(editor) == seenLine) {
      return;
    }
    seenLine = caretLine(editor);
    Line current = sourceLines().getCurrent(seenLine);
    int saved = sourceLines().getOriginalLineNumber(current) + 1;
    if (saved != linkedLine) {
      List<Integer> lines = link(saved);
      if (!lines.isEmpty()) {
        reveal(lines.get(0), lines.get(lines.size() - 1));
      }
    }
  }

  private void followListing() {
    int saved = listing.sourceLine(caretLine(pane) + 1);
    if (!connected || saved == linkedLine) {
      return;
    }
    link(saved);
    if (saved > 0 && editor != null) {
      try {
        sourceLines()
            .getOriginal(saved - 1)
            .show(Line.ShowOpenType.NONE, Line.ShowVisibilityType.NONE);
      } catch (IndexOutOfBoundsException pastTheEnd) {
        // A #line directive can name any line.
        link(0);
      }
    }
  }

  private List<Integer> link(int sourceLine) {
    linkedLine = sourceLine;
    List<Integer> lines = listing.linesFor(sourceLine);
    LinkedLines.tint(pane.getDocument(), lines, pane.getBackground());
    return lines;
  }

  /** Shows as many of the lines as fit, from the first. */
  private void reveal(int first, int last) {
    Element lines = pane.getDocument().getDefaultRootElement();
    int start = lines.getElement(first - 1).getStartOffset();
    pane.removeCaretListener(listingCaret);
    pane.setCaretPosition(start);
    pane.addCaretListener(listingCaret);
    try {
      Rectangle area = pane.modelToView2D(start).getBounds();
      area.add(pane.modelToView2D(lines.getElement(last - 1).getStartOffset()).getBounds());
      area.height = Math.min(area.height, pane.getVisibleRect().height);
      pane.scrollRectToVisible(area);
    } catch (BadLocationException e) {
      throw new IllegalStateException("The pane does not show this listing", e);
    }
  }

  private Line.Set sourceLines() {
    return source.getLookup().lookup(LineCookie.class).getLineSet();
  }

  private static int caretLine(JTextComponent text) {
    return text.getDocument().getDefaultRootElement().getElementIndex(text.getCaretPosition());
  }
}
