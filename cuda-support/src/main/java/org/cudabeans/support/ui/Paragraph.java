package org.cudabeans.support.ui;

import javax.swing.JTextArea;
import javax.swing.UIManager;

/** Looks like a label, but wraps, and never reads its text as HTML. */
public final class Paragraph extends JTextArea {
  public Paragraph(String text, int rows, int columns) {
    super(text, rows, columns);
    setEditable(false);
    setFocusable(false);
    setLineWrap(true);
    setWrapStyleWord(true);
    setOpaque(false);
    setBorder(null);
    setFont(UIManager.getFont("Label.font"));
    if (!text.isEmpty()) {
      // Only with a width does it know how many rows the text needs; a dialog would cut it off.
      setSize(getPreferredSize());
    }
  }

  @Override
  public void addNotify() {
    super.addNotify();
    // The lines were broken with metrics that are too narrow for a scaled screen.
    setText(getText());
  }
}
