package org.cudabeans.support.ui;

import java.awt.EventQueue;
import org.cudabeans.toolchain.CudaException;
import org.openide.DialogDisplayer;
import org.openide.NotifyDescriptor;
import org.openide.util.Mutex;

/** Dialogs whose text may hold anything that a user typed. For use from any thread. */
public final class Dialogs {
  private Dialogs() {}

  /** Offers one action and Cancel, and blocks until the user has answered. */
  public static boolean confirm(String title, String text, String action) {
    return Mutex.EVENT.readAccess(
        () -> {
          NotifyDescriptor question =
              new NotifyDescriptor(
                  new Paragraph(text, 4, 36),
                  title,
                  NotifyDescriptor.OK_CANCEL_OPTION,
                  NotifyDescriptor.QUESTION_MESSAGE,
                  new Object[] {action, NotifyDescriptor.CANCEL_OPTION},
                  action);
          return action.equals(DialogDisplayer.getDefault().notify(question));
        });
  }

  /** Returns at once. */
  public static void showError(CudaException failure) {
    EventQueue.invokeLater(
        () -> {
          Paragraph text = new Paragraph(String.valueOf(failure.getMessage()), 4, 36);
          DialogDisplayer.getDefault()
              .notify(new NotifyDescriptor.Message(text, NotifyDescriptor.ERROR_MESSAGE));
        });
  }
}
