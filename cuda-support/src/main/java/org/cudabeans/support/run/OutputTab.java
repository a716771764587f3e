package org.cudabeans.support.run;

import java.awt.Component;
import java.awt.EventQueue;
import java.awt.KeyboardFocusManager;
import java.awt.event.ActionEvent;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Set;
import javax.swing.AbstractAction;
import javax.swing.Action;
import org.jspecify.annotations.Nullable;
import org.openide.awt.Actions;
import org.openide.util.ImageUtilities;
import org.openide.util.NbBundle.Messages;
import org.openide.windows.IOContainer;
import org.openide.windows.IOProvider;
import org.openide.windows.IOSelect;
import org.openide.windows.InputOutput;
import org.openide.windows.TopComponent;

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

  /**
   * Next Error works on the Output window only once that has been the active window, so it is made
   * so for a moment. Never while the user is in a dialog or another application.
   */
  void claimNextError() {
    InputOutput shown = io;
    EventQueue.invokeLater(
        () -> {
          TopComponent active = TopComponent.getRegistry().getActivated();
          Component focused = KeyboardFocusManager.getCurrentKeyboardFocusManager().getFocusOwner();
          if (shown != null
              && !shown.isClosed()
              && active != null
              && active.isAncestorOf(focused)) {
            wake("JumpNextAction");
            wake("JumpPrevAction");
            IOSelect.select(shown, Set.of());
            IOContainer.getDefault().requestActive();
            EventQueue.invokeLater(active::requestActive);
          }
        });
  }

  /** One of NetBeans' actions starts to follow the active window when it is first asked. */
  private static void wake(String name) {
    Action action = Actions.forID("System", "org.netbeans.core.actions." + name);
    if (action != null) {
      action.isEnabled();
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
