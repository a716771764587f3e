package org.cudabeans.application.harness;

import java.awt.Component;
import java.awt.Container;
import java.awt.Dialog;
import java.awt.Dimension;
import java.awt.Frame;
import java.awt.Insets;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.Window;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import javax.swing.AbstractButton;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JList;
import javax.swing.JTabbedPane;
import javax.swing.JTable;
import javax.swing.JTree;
import javax.swing.JViewport;
import javax.swing.SwingUtilities;
import javax.swing.text.BadLocationException;
import javax.swing.text.Document;
import javax.swing.text.JTextComponent;
import org.cudabeans.application.harness.Widget.State;

/** Reads what is showing. Runs inside the IDE, on its event thread. */
final class Screen {
  static final String OUTPUT = "OutputText";
  private static final int MAX_TEXT = 100_000;
  private static final int SLACK_PIXELS = 2;

  /** Reading a row makes NetBeans load its node, which a person's eyes do only for one screen. */
  private static final int MAX_TREE_ROWS = 100;

  private Screen() {}

  static List<Widget> widgets() throws BadLocationException {
    List<Widget> widgets = new ArrayList<>();
    for (JComponent component : components()) {
      widgets.add(describe(component));
      if (component instanceof JTree tree) {
        for (int i = 0; i < Math.min(tree.getRowCount(), MAX_TREE_ROWS); i++) {
          String text = tree.getPathForRow(i).getLastPathComponent().toString();
          widgets.add(row(tree, text, tree.getRowBounds(i), tree.isRowSelected(i)));
        }
      } else if (component instanceof JTable table) {
        for (int i = 0; i < table.getRowCount(); i++) {
          Rectangle cell = table.getCellRect(i, 0, true);
          widgets.add(row(table, rowText(table, i), cell, table.isRowSelected(i)));
        }
      } else if (component instanceof JTabbedPane tabs) {
        for (int i = 0; i < tabs.getTabCount(); i++) {
          widgets.add(tab(tabs, i));
        }
      } else if (component instanceof JTextComponent editor
          && editor.getDocument().getClass().getSimpleName().equals("NbEditorDocument")) {
        for (String mark : Marks.of(editor.getDocument())) {
          widgets.add(row(editor, mark, editor.getVisibleRect(), false));
        }
      } else if (component instanceof JList<?> list) {
        for (int i = 0; i < list.getModel().getSize(); i++) {
          widgets.add(
              row(list, rowText(list, i), list.getCellBounds(i, i), list.isSelectedIndex(i)));
        }
      }
    }
    return widgets;
  }

  /** Scrolls to {@code part} of a text component and returns its place on the screen. */
  static Rectangle reveal(int id, String part) throws BadLocationException {
    for (JComponent component : components()) {
      if (component instanceof JTextComponent text && id(text) == id) {
        Document document = text.getDocument();
        int offset = document.getText(0, document.getLength()).indexOf(part);
        Rectangle place = text.modelToView2D(offset + 1).getBounds();
        text.scrollRectToVisible(place);
        return onScreen(text, place);
      }
    }
    throw new IllegalStateException("The text is no longer showing");
  }

  private static Set<JComponent> components() {
    Set<JComponent> found = new LinkedHashSet<>();
    for (Window window : Window.getWindows()) {
      collect(window, found);
    }
    return found;
  }

  private static void collect(Component component, Set<JComponent> found) {
    if (component.isShowing() && component instanceof Container container) {
      if (container instanceof JComponent swing) {
        found.add(swing);
      }
      for (Component child : container.getComponents()) {
        collect(child, found);
      }
    }
  }

  private static Widget describe(JComponent component) throws BadLocationException {
    List<String> types = new ArrayList<>();
    for (Class<?> type = component.getClass(); type != null; type = type.getSuperclass()) {
      types.add(type.getSimpleName());
    }
    Set<State> states = EnumSet.noneOf(State.class);
    mark(states, State.ENABLED, component.isEnabled());
    mark(states, State.FOCUSED, component.isFocusOwner());
    mark(states, State.SELECTED, component instanceof AbstractButton b && b.isSelected());
    mark(states, State.CLIPPED, isClipped(component));
    String name = name(component);
    String text = name;
    if (component instanceof JTextComponent editable) {
      Document document = editable.getDocument();
      int length = Math.min(document.getLength(), MAX_TEXT);
      text = document.getText(document.getLength() - length, length);
      // NetBeans' HTML messages have no-break spaces.
      text = text.replace((char) 0xA0, ' ');
      mark(states, State.EDITABLE, editable.isEditable());
      if (document.getClass().getSimpleName().equals("OutputDocument")) {
        types.add(OUTPUT);
      }
    } else if (component instanceof JComboBox<?> box) {
      text = String.valueOf(box.getSelectedItem());
    }
    Rectangle bounds = onScreen(component, component.getVisibleRect());
    return new Widget(id(component), types, name, text, window(component), bounds, states);
  }

  private static boolean isClipped(JComponent component) {
    boolean caption = component instanceof JLabel || component instanceof AbstractButton;
    if (!caption || SwingUtilities.getAncestorOfClass(JViewport.class, component) != null) {
      return false;
    }
    Dimension needed = component.getMinimumSize();
    Rectangle room = component.getVisibleRect();
    Insets margin = component.getInsets();
    return needed.width > room.width + margin.right + SLACK_PIXELS
        || needed.height > room.height + margin.bottom + SLACK_PIXELS;
  }

  private static String name(JComponent component) {
    if (component instanceof AbstractButton button) {
      boolean iconOnly = button.getText() == null || button.getText().isEmpty();
      return iconOnly ? Objects.toString(button.getToolTipText(), "") : button.getText();
    }
    return component.getAccessibleContext() == null
        ? ""
        : Objects.toString(component.getAccessibleContext().getAccessibleName(), "");
  }

  private static <T> String rowText(JList<T> list, int index) {
    T value = list.getModel().getElementAt(index);
    Component cell =
        list.getCellRenderer().getListCellRendererComponent(list, value, index, false, false);
    return cell instanceof JLabel label ? label.getText() : String.valueOf(value);
  }

  private static String rowText(JTable table, int index) {
    List<String> cells = new ArrayList<>();
    for (int column = 0; column < table.getColumnCount(); column++) {
      cells.add(String.valueOf(table.getValueAt(index, column)));
    }
    return String.join(" | ", cells);
  }

  private static Widget row(JComponent owner, String text, Rectangle cell, boolean selected) {
    Set<State> states = EnumSet.of(State.ENABLED);
    mark(states, State.SELECTED, selected);
    Rectangle bounds = onScreen(owner, cell.intersection(owner.getVisibleRect()));
    String name = Objects.toString(text, "");
    return new Widget(id(owner), List.of("Row"), name, name, window(owner), bounds, states);
  }

  private static Widget tab(JTabbedPane tabs, int index) {
    Set<State> states = EnumSet.noneOf(State.class);
    mark(states, State.ENABLED, tabs.isEnabledAt(index));
    Rectangle place = Objects.requireNonNullElseGet(tabs.getBoundsAt(index), Rectangle::new);
    String title = tabs.getTitleAt(index);
    return new Widget(
        id(tabs), List.of("Tab"), title, title, window(tabs), onScreen(tabs, place), states);
  }

  private static void mark(Set<State> states, State state, boolean holds) {
    if (holds) {
      states.add(state);
    }
  }

  private static int id(JComponent component) {
    return System.identityHashCode(
        component instanceof JTextComponent text ? text.getDocument() : component);
  }

  private static String window(Component component) {
    Window window = SwingUtilities.getWindowAncestor(component);
    if (window instanceof Dialog dialog) {
      return dialog.getTitle();
    }
    return window instanceof Frame frame ? frame.getTitle() : "";
  }

  private static Rectangle onScreen(Component component, Rectangle area) {
    // NetBeans closes some windows from other threads, even while we look at them.
    synchronized (component.getTreeLock()) {
      if (!component.isShowing()) {
        return new Rectangle();
      }
      Point origin = component.getLocationOnScreen();
      return new Rectangle(origin.x + area.x, origin.y + area.y, area.width, area.height);
    }
  }
}
