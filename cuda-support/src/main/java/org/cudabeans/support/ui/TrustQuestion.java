package org.cudabeans.support.ui;

import java.nio.file.Path;
import org.openide.util.NbBundle.Messages;

/** The question that comes before anything of a project is run. */
public final class TrustQuestion {
  private TrustQuestion() {}

  /** Blocks until the user has answered. */
  @Messages({
    "TrustTitle=Trust This Project?",
    "# {0} - folder",
    "TrustQuestion=A project''s build files can do anything that you can, and CudaBeans has to run"
        + " them. Do you trust {0}?",
    "Trust=Trust Project"
  })
  public static boolean ask(Path folder) {
    return Dialogs.confirm(Bundle.TrustTitle(), Bundle.TrustQuestion(folder), Bundle.Trust());
  }
}
