package org.cudabeans.support.tools;

import org.jspecify.annotations.Nullable;
import org.netbeans.spi.project.ProjectServiceProvider;
import org.netbeans.spi.project.ui.ProjectOpenedHook;
import org.openide.awt.Notification;
import org.openide.util.NbBundle.Messages;
import org.openide.util.RequestProcessor;
import org.openide.windows.WindowManager;

/** Says, once a CUDA project is open, that the machine has no toolkit to build it with. */
@ProjectServiceProvider(service = ProjectOpenedHook.class, projectType = "org-cudabeans-project")
@Messages({
  "NoToolkitTitle=No CUDA toolkit was found",
  "NoToolkitLink=Install one. It needs no GPU."
})
public final class MissingToolkitNotice extends ProjectOpenedHook {
  private static final RequestProcessor WORKER = new RequestProcessor(MissingToolkitNotice.class);
  private static @Nullable Notification shown;

  static {
    CollectionChanges.addListener(event -> WORKER.execute(MissingToolkitNotice::withdrawIfMended));
  }

  @Override
  protected void projectOpened() {
    WindowManager.getDefault()
        .invokeWhenUIReady(() -> WORKER.execute(MissingToolkitNotice::showIfMissing));
  }

  @Override
  protected void projectClosed() {}

  private static void showIfMissing() {
    if (shown == null && InstallToolkit.isNeeded()) {
      shown = Warnings.show(Bundle.NoToolkitTitle(), Bundle.NoToolkitLink(), new InstallToolkit());
    }
  }

  private static void withdrawIfMended() {
    if (shown != null && !InstallToolkit.isNeeded()) {
      shown.clear();
      shown = null;
    }
  }
}
