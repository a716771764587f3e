package org.cudabeans.support.findings;

import javax.swing.Action;
import org.cudabeans.support.project.IdeProject;
import org.cudabeans.support.run.ProjectRunner;
import org.netbeans.spi.project.ui.support.MainProjectSensitiveActions;
import org.netbeans.spi.project.ui.support.ProjectSensitiveActions;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionReferences;
import org.openide.awt.ActionRegistration;
import org.openide.util.NbBundle.Messages;

/** Run with Checks, in the Run menu and in a project's context menu. */
@Messages("RunWithChecks=Run &with Checks")
public final class RunWithChecks {
  private RunWithChecks() {}

  @ActionID(category = "Project", id = "org.cudabeans.support.findings.RunWithChecks")
  @ActionRegistration(displayName = "#RunWithChecks", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Menu/BuildProject", position = 15),
    @ActionReference(path = "Shortcuts", name = "OS-F6")
  })
  public static Action forMainProject() {
    return MainProjectSensitiveActions.mainProjectCommandAction(
        ProjectRunner.COMMAND_CHECK, Bundle.RunWithChecks(), null);
  }

  @ActionID(category = "Project", id = "org.cudabeans.support.findings.RunProjectWithChecks")
  @ActionRegistration(displayName = "#RunWithChecks", lazy = false)
  @ActionReference(path = "Projects/" + IdeProject.TYPE + "/Actions", position = 520)
  public static Action forSelectedProject() {
    return ProjectSensitiveActions.projectCommandAction(
        ProjectRunner.COMMAND_CHECK, Bundle.RunWithChecks(), null);
  }
}
