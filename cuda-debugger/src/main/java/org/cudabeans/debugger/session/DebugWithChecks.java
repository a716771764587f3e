package org.cudabeans.debugger.session;

import javax.swing.Action;
import org.cudabeans.support.run.ProjectRunner;
import org.netbeans.spi.project.ui.support.MainProjectSensitiveActions;
import org.netbeans.spi.project.ui.support.ProjectSensitiveActions;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionRegistration;
import org.openide.util.NbBundle.Messages;

/** Debug > Debug with Checks, and Debug in a project's context menu. */
@Messages({"DebugWithChecks=Debug with Chec&ks", "DebugProject=Debug"})
public final class DebugWithChecks {
  private DebugWithChecks() {}

  @ActionID(category = "Debug", id = "org.cudabeans.debugger.DebugWithChecks")
  @ActionRegistration(displayName = "#DebugWithChecks", lazy = false)
  @ActionReference(path = "Menu/RunProject", position = 210)
  public static Action forMainProject() {
    return MainProjectSensitiveActions.mainProjectCommandAction(
        ProjectRunner.COMMAND_DEBUG_WITH_CHECKS, Bundle.DebugWithChecks(), null);
  }

  @ActionID(category = "Debug", id = "org.cudabeans.debugger.DebugProject")
  @ActionRegistration(displayName = "#DebugProject", lazy = false)
  @ActionReference(path = "Projects/org-cudabeans-project/Actions", position = 540)
  public static Action forSelectedProject() {
    return ProjectSensitiveActions.projectCommandAction("debug", Bundle.DebugProject(), null);
  }
}
