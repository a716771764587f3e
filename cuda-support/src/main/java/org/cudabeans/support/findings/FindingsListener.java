package org.cudabeans.support.findings;

import java.awt.EventQueue;
import java.util.List;
import org.cudabeans.support.marks.Marks;
import org.cudabeans.support.run.BuildListener;
import org.cudabeans.support.run.BuildListeners;
import org.cudabeans.toolchain.checks.Finding;
import org.cudabeans.toolchain.project.CudaProject;
import org.openide.modules.OnStart;
import org.openide.util.NbBundle.Messages;

/** Takes the findings of each run with checks to their window and to the editor. */
@OnStart
@Messages({"# {0} - the finding", "FromChecks=Last run with checks: {0}"})
public final class FindingsListener implements Runnable, BuildListener {
  private final Marks marks = new Marks("checks", Bundle::FromChecks);

  @Override
  public void run() {
    BuildListeners.add(this);
  }

  @Override
  public void buildFinished(Result result) {}

  @Override
  public void checked(CudaProject project, List<Finding> findings) {
    marks.replace(
        project, findings.stream().filter(Finding::hasPlace).map(Finding::message).toList());
    EventQueue.invokeLater(() -> FindingsWindow.show(project.name(), findings));
  }
}
