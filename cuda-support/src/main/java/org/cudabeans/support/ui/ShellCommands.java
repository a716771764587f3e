package org.cudabeans.support.ui;

import java.awt.datatransfer.StringSelection;
import org.openide.awt.StatusDisplayer;
import org.openide.util.Lookup;
import org.openide.util.NbBundle.Messages;
import org.openide.util.datatransfer.ExClipboard;

/** Hands the user a command that needs an administrator, and so a terminal. */
public final class ShellCommands {
  private ShellCommands() {}

  @Messages("CommandCopied=The command is on the clipboard. Paste it into a terminal.")
  public static void copy(String command) {
    Lookup.getDefault().lookup(ExClipboard.class).setContents(new StringSelection(command), null);
    StatusDisplayer.getDefault().setStatusText(Bundle.CommandCopied());
  }
}
