package org.cudabeans.branding;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Cursor;
import java.awt.EventQueue;
import java.util.ArrayList;
import java.util.List;
import javax.swing.JRootPane;
import org.junit.jupiter.api.Test;

class CalmGlassPaneTest {
  private final CalmGlassPane pane = new CalmGlassPane();

  @Test
  void neverShowsIfHiddenAgainWithinTheEvent() throws Exception {
    assertThat(visibilities(true, false)).containsExactly(false, false, false);
  }

  @Test
  void showsAfterTheEventIfLeftVisible() throws Exception {
    assertThat(visibilities(true)).containsExactly(false, true);
  }

  @Test
  void showsTheWaitCursorAtOnce() throws Exception {
    pane.setCursor(Cursor.getPredefinedCursor(Cursor.WAIT_CURSOR));

    assertThat(visibilities(true, false)).containsExactly(true, false, false);
  }

  /** After each of the requests, which one event makes, and then after that event. */
  private List<Boolean> visibilities(boolean... requests) throws Exception {
    List<Boolean> seen = new ArrayList<>();
    EventQueue.invokeAndWait(
        () -> {
          new JRootPane().setGlassPane(pane);
          for (boolean visible : requests) {
            pane.setVisible(visible);
            seen.add(pane.isVisible());
          }
        });
    EventQueue.invokeAndWait(() -> seen.add(pane.isVisible()));
    return seen;
  }
}
