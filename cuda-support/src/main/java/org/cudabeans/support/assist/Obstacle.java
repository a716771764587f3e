package org.cudabeans.support.assist;

import java.awt.EventQueue;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.swing.text.Document;
import org.cudabeans.support.tools.InstallToolkit;
import org.cudabeans.support.ui.ShellCommands;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.advice.FixableException;
import org.cudabeans.toolchain.advice.Remedy;
import org.cudabeans.toolchain.toolkit.MissingToolException;
import org.cudabeans.toolchain.toolkit.VanishedToolsException;
import org.jspecify.annotations.Nullable;
import org.netbeans.api.options.OptionsDisplayer;
import org.netbeans.spi.editor.hints.ChangeInfo;
import org.netbeans.spi.editor.hints.ErrorDescription;
import org.netbeans.spi.editor.hints.ErrorDescriptionFactory;
import org.netbeans.spi.editor.hints.Fix;
import org.netbeans.spi.editor.hints.Severity;
import org.openide.util.NbBundle.Messages;

/** Why assistance is off or inexact, and what the user can do about it. */
record Obstacle(String message, List<Fix> fixes) {
  @Messages({
    "# {0} - command",
    "CopyCommand=Copy the command: {0}",
    "InstallNvcc=Install the CUDA toolkit...",
    "ShowTools=Show the tool collections",
    "TryAgain=Try again"
  })
  static Obstacle of(CudaException cause) {
    List<Fix> fixes = new ArrayList<>();
    if (cause instanceof FixableException fixable
        && fixable.remedy() instanceof Remedy.Command command) {
      fixes.add(
          new Offer(Bundle.CopyCommand(command.text()), () -> ShellCommands.copy(command.text())));
    } else if (cause instanceof MissingToolException missing
        && missing.tool() == MissingToolException.Tool.NVCC) {
      fixes.add(new Offer(Bundle.InstallNvcc(), InstallToolkit::offer));
    } else if (cause instanceof MissingToolException || cause instanceof VanishedToolsException) {
      fixes.add(new Offer(Bundle.ShowTools(), () -> OptionsDisplayer.getDefault().open("CUDA")));
    }
    fixes.add(new Offer(Bundle.TryAgain(), Workspaces::refreshAll));
    return new Obstacle(String.valueOf(cause.getMessage()), fixes);
  }

  @Messages(
      "Distrust=Compiler flags are guessed, so errors may be false. Trust the project to have them"
          + " read from its build files.")
  static Obstacle distrust(Path folder) {
    return new Obstacle(
        Bundle.Distrust(),
        List.of(new Offer(Bundle.TrustProject(), () -> TrustAction.ask(folder))));
  }

  /** A warning on the first line. */
  ErrorDescription hint(Document document) {
    return ErrorDescriptionFactory.createErrorDescription(
        Severity.WARNING, message, fixes, document, 1);
  }

  private record Offer(String text, Runnable action) implements Fix {
    @Override
    public String getText() {
      return text;
    }

    @Override
    public @Nullable ChangeInfo implement() {
      EventQueue.invokeLater(action);
      return null;
    }
  }
}
