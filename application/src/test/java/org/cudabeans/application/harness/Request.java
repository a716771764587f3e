package org.cudabeans.application.harness;

import java.awt.Point;
import java.io.Serializable;

/** What a test can ask of the {@link Driver} in the IDE. */
sealed interface Request extends Serializable {
  /** Answered with the list of widgets. */
  record Look() implements Request {}

  /** Answered with the place on the screen of some text in a widget. */
  record Reveal(int widget, String text) implements Request {}

  /** Answered with the longest pause of the event thread since it was last asked. */
  record LongestPause() implements Request {}

  /** Answered with the instant at which the main window opened. */
  record Opening() implements Request {}

  /** Answered with how often a wait cursor has covered a window. */
  record WaitCursors() implements Request {}

  record Press(String keyStroke, boolean awaited) implements Request {}

  record Type(String text) implements Request {}

  record Click(Point point, int button, int count) implements Request {}

  /** Saves the main window, with whatever covers it, as a PNG. */
  record Photograph(String file) implements Request {}
}
