package org.cudabeans.support.assist;

import com.google.gson.JsonObject;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.swing.event.DocumentEvent;
import javax.swing.event.DocumentListener;
import javax.swing.text.BadLocationException;
import javax.swing.text.Document;
import org.jspecify.annotations.Nullable;
import org.netbeans.spi.editor.hints.HintsController;

/**
 * A document in an editor, with a copy of its text for the workspaces' thread. That thread cannot
 * read the document, since the formatter holds its lock while it waits for an answer. The LSP
 * client's own reports of changes are no use: they queue behind its slow requests.
 */
final class Source implements DocumentListener {
  private final Document document;

  private final Path file;
  private final StringBuilder text = new StringBuilder();
  private @Nullable String snapshot;
  private Optional<Obstacle> obstacle = Optional.empty();
  private Optional<Obstacle> shown = Optional.empty();
  private @Nullable JsonObject unshown;
  private boolean inEditor;

  private Source(Document document, Path file) {
    this.document = document;
    this.file = file;
  }

  static Source follow(Document document, Path file) {
    IndentGuard.protect(document);
    Source source = new Source(document, file);
    document.render(
        () -> {
          source.replace(0, 0, source.read(0, document.getLength()));
          document.addDocumentListener(source);
        });
    return source;
  }

  void release() {
    document.removeDocumentListener(this);
  }

  Path file() {
    return file;
  }

  String text() {
    if (snapshot == null) {
      snapshot = text.toString();
    }
    return snapshot;
  }

  /** NetBeans drops the marks of a text that has no editor yet, so they wait for this. */
  void appeared() {
    inEditor = true;
    showMarks();
  }

  /** Shows the one hint about the file's assistance, or withdraws it. */
  void explain(Optional<Obstacle> current) {
    obstacle = current;
    showMarks();
  }

  void diagnose(JsonObject diagnostics) {
    unshown = diagnostics;
    showMarks();
  }

  void withdrawDiagnostics() {
    diagnose(Rpc.object(Map.of("uri", file.toUri().toString(), "diagnostics", List.of())));
  }

  private void showMarks() {
    if (!inEditor) {
      return;
    }
    if (unshown != null) {
      Relay.publish(unshown, text());
      unshown = null;
    }
    if (!obstacle.equals(shown)) {
      Optional<Obstacle> due = obstacle;
      shown = due;
      Workspaces.DOCUMENTS.execute(
          () ->
              HintsController.setErrors(
                  document,
                  Source.class.getName(),
                  due.map(found -> List.of(found.hint(document))).orElse(List.of())));
    }
  }

  @Override
  public void insertUpdate(DocumentEvent event) {
    replace(event.getOffset(), 0, read(event.getOffset(), event.getLength()));
  }

  @Override
  public void removeUpdate(DocumentEvent event) {
    replace(event.getOffset(), event.getLength(), "");
  }

  @Override
  public void changedUpdate(DocumentEvent event) {}

  private void replace(int offset, int length, String inserted) {
    Workspaces.execute(
        () -> {
          text.replace(offset, offset + length, inserted);
          snapshot = null;
          Workspaces.of(file).edited();
        });
  }

  private String read(int offset, int length) {
    try {
      return document.getText(offset, length);
    } catch (BadLocationException e) {
      throw new IllegalStateException("The document changed under its lock", e);
    }
  }
}
