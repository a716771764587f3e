package org.cudabeans.support.ui;

import org.openide.awt.StatusDisplayer;
import org.openide.util.NbBundle.Messages;

/** Hands the user a command that needs an administrator, and so a terminal. */
public final class ShellCommands {
  private ShellCommands() {}

  @Messages("CommandCopied=The command is on the clipboard. Paste it into a terminal.")
  public static void copy(String command) {
    Controls.copy(command);
    StatusDisplayer.getDefault().setStatusText(Bundle.CommandCopied());
  }
}
