package org.cudabeans.application.harness;

import java.awt.Rectangle;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Something on the IDE's screen at one moment: a Swing component, or a row of a list or tree.
 *
 * @param id tells components apart; for a text component it also changes with the document
 * @param types the simple names of its class and superclasses, or just "Row"
 * @param name what a screen reader would call it: its caption, or that of its label
 * @param text the content of a text component or combo box, else the name
 * @param window the title of the window that it is in
 */
public record Widget(
    int id,
    List<String> types,
    String name,
    String text,
    String window,
    Rectangle bounds,
    Set<State> states)
    implements Serializable {

  public enum State {
    ENABLED,
    SELECTED,
    FOCUSED,
    EDITABLE,
    /** Its caption has less room than it needs. */
    CLIPPED
  }

  /** Picks widgets, and says which in the message of a test that finds none. */
  public record Query(String description, Predicate<Widget> test) {
    public Query and(State state) {
      return new Query(description + ", " + state, test.and(widget -> widget.is(state)));
    }

    public Query andNot(State state) {
      return new Query(description + ", not " + state, test.and(widget -> !widget.is(state)));
    }

    public Query containing(String part) {
      return new Query(
          description + " containing \"" + part + "\"",
          test.and(widget -> widget.text.contains(part)));
    }

    public Query named(String name) {
      return new Query(
          description + " \"" + name + "\"", test.and(widget -> widget.name.equals(name)));
    }
  }

  public boolean is(State state) {
    return states.contains(state);
  }

  public static Query ofType(String type) {
    return new Query(type, widget -> widget.types.contains(type));
  }

  public static Query button(String name) {
    return ofType("AbstractButton").named(name);
  }

  public static Query field(String label) {
    return ofType("JTextComponent").named(label);
  }

  public static Query row(String text) {
    return ofType("Row").named(text);
  }

  public static Query text(String part) {
    return ofType("JComponent").containing(part);
  }

  /** The editor that is in front. */
  public static Query editor() {
    return ofType("QuietEditorPane");
  }

  /** The tab that is in front in the Output window. */
  public static Query output() {
    return new Query("Output", widget -> widget.types.contains(Screen.OUTPUT));
  }
}
