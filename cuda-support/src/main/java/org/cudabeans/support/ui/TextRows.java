package org.cudabeans.support.ui;

import java.awt.Component;
import java.util.function.Function;
import javax.swing.DefaultListCellRenderer;
import javax.swing.JList;
import javax.swing.ListCellRenderer;
import org.jspecify.annotations.Nullable;

/** Draws the rows of a list or combo box as plain text, never as HTML. */
public final class TextRows<T> implements ListCellRenderer<T> {
  private final DefaultListCellRenderer label = new DefaultListCellRenderer();
  private final Function<T, String> text;

  public TextRows(Function<T, String> text) {
    this.text = text;
    label.putClientProperty("html.disable", true);
  }

  @Override
  public Component getListCellRendererComponent(
      JList<? extends T> list, @Nullable T value, int index, boolean selected, boolean focused) {
    String shown = value == null ? " " : text.apply(value);
    return label.getListCellRendererComponent(list, shown, index, selected, focused);
  }
}
