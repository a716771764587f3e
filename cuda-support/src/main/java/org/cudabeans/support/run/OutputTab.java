package org.cudabeans.support.run;

import java.awt.EventQueue;
import java.awt.event.ActionEvent;
import java.io.IOException;
import java.io.UncheckedIOException;
import javax.swing.AbstractAction;
import javax.swing.Action;
import org.jspecify.annotations.Nullable;
import org.openide.util.ImageUtilities;
import org.openide.util.NbBundle.Messages;
import org.openide.windows.IOProvider;
import org.openide.windows.InputOutput;

/** A project's tab in the Output window, which its jobs use in turn from one thread. */
@Messages({"Repeat=Repeat", "Stop=Stop"})
final class OutputTab {
  private final String name;
  private final Action repeat;
  private final Action stop;
  private @Nullable InputOutput io;

  OutputTab(String name, Runnable onRepeat, Runnable onStop) {
    this.name = name;
    repeat = new Button(Bundle.Repeat(), "rerun.svg", onRepeat);
    stop = new Button(Bundle.Stop(), "stop.svg", onStop);
  }

  /** Shows the tab, emptied for a new job. */
  Console open() {
    EventQueue.invokeLater(() -> stop.setEnabled(true));
    if (io == null || io.isClosed()) {
      io = IOProvider.getDefault().getIO(name, new Action[] {repeat, stop});
    }
    try {
      io.getOut().reset();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    io.select();
    return new Console(io);
  }

  /** Marks the output as complete, which also paints what is still pending. */
  void finish() {
    EventQueue.invokeLater(() -> stop.setEnabled(false));
    if (io != null) {
      io.getOut().close();
    }
  }

  void close() {
    if (io != null) {
      io.closeInputOutput();
      io = null;
    }
  }

  private static final class Button extends AbstractAction {
    private final Runnable effect;

    Button(String name, String icon, Runnable effect) {
      super(name, ImageUtilities.loadImageIcon("org/cudabeans/support/run/" + icon, false));
      putValue(SHORT_DESCRIPTION, name);
      this.effect = effect;
    }

    @Override
    public void actionPerformed(ActionEvent event) {
      effect.run();
    }
  }
}
