package org.cudabeans.support.marks;

import org.cudabeans.support.run.BuildListener;
import org.cudabeans.support.run.BuildListeners;
import org.openide.modules.OnStart;
import org.openide.util.NbBundle.Messages;

/** Marks the errors and warnings of each project's last build in the editor. */
@OnStart
@Messages({"# {0} - the compiler's message", "FromBuild=Last build: {0}"})
public final class BuildMarks implements Runnable, BuildListener {
  private final Marks marks = new Marks("build", Bundle::FromBuild);

  @Override
  public void run() {
    BuildListeners.add(this);
  }

  @Override
  public void buildFinished(Result result) {
    marks.replace(result.project(), result.diagnostics());
  }
}
