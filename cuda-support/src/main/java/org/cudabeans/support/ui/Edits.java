package org.cudabeans.support.ui;

import javax.swing.event.DocumentEvent;
import javax.swing.event.DocumentListener;
import javax.swing.text.JTextComponent;

/** Reports every change to the text of a field. */
public final class Edits implements DocumentListener {
  private final Runnable onEdit;

  private Edits(Runnable onEdit) {
    this.onEdit = onEdit;
  }

  public static void follow(JTextComponent field, Runnable onEdit) {
    field.getDocument().addDocumentListener(new Edits(onEdit));
  }

  @Override
  public void insertUpdate(DocumentEvent event) {
    onEdit.run();
  }

  @Override
  public void removeUpdate(DocumentEvent event) {
    onEdit.run();
  }

  @Override
  public void changedUpdate(DocumentEvent event) {}
}
