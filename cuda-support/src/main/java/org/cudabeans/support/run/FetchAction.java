package org.cudabeans.support.run;

import javax.swing.Action;
import org.netbeans.spi.project.ui.support.MainProjectSensitiveActions;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionRegistration;
import org.openide.util.NbBundle.Messages;

/** Run > Fetch Files from Host. */
@Messages("FetchFiles=Fetc&h Files from Host")
public final class FetchAction {
  private FetchAction() {}

  @ActionID(category = "Project", id = "org.cudabeans.support.run.FetchAction")
  @ActionRegistration(displayName = "#FetchFiles", lazy = false)
  @ActionReference(path = "Menu/BuildProject", position = 308)
  public static Action forMainProject() {
    return MainProjectSensitiveActions.mainProjectCommandAction(
        Command.FETCH.id(), Bundle.FetchFiles(), null);
  }
}
