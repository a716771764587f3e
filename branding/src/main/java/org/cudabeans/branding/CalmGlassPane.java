package org.cudabeans.branding;

import java.awt.Cursor;
import java.awt.EventQueue;
import javax.swing.JPanel;
import javax.swing.RootPaneContainer;
import org.openide.windows.OnShowing;
import org.openide.windows.WindowManager;

/**
 * A glass pane that ignores being shown and hidden within one event. NetBeans does that while it
 * locks a file at the first key after a save, and the key would wait for the whole window's
 * repaint.
 */
public final class CalmGlassPane extends JPanel {
  private static final long serialVersionUID = 1;

  private boolean wanted;

  CalmGlassPane() {
    setOpaque(false);
  }

  @Override
  public void setVisible(boolean visible) {
    wanted = visible;
    // The wait cursor must show while the event thread is held.
    if (visible && getCursor().getType() != Cursor.WAIT_CURSOR) {
      EventQueue.invokeLater(() -> super.setVisible(wanted));
    } else {
      super.setVisible(visible);
    }
  }

  /** Puts one on the main window. */
  @OnShowing
  public static final class Installer implements Runnable {
    @Override
    public void run() {
      if (WindowManager.getDefault().getMainWindow() instanceof RootPaneContainer window) {
        window.setGlassPane(new CalmGlassPane());
      }
    }
  }
}
