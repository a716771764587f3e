package org.cudabeans.support.project;

import org.cudabeans.support.ui.Dialogs;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.project.CudaProject;
import org.netbeans.api.project.Project;
import org.netbeans.spi.project.ProjectServiceProvider;
import org.netbeans.spi.project.ui.ProjectOpenedHook;
import org.openide.util.RequestProcessor;
import org.openide.windows.WindowManager;

/** Reports a damaged settings file once its project has opened. */
@ProjectServiceProvider(service = ProjectOpenedHook.class, projectType = IdeProject.TYPE)
public final class SettingsCheck extends ProjectOpenedHook {
  private static final RequestProcessor DISK = new RequestProcessor(SettingsCheck.class);

  private final Project project;

  public SettingsCheck(Project project) {
    this.project = project;
  }

  @Override
  protected void projectOpened() {
    WindowManager.getDefault().invokeWhenUIReady(() -> DISK.execute(this::verify));
  }

  @Override
  protected void projectClosed() {}

  private void verify() {
    try {
      project.getLookup().lookup(CudaProject.InFolder.class).settings().verify();
    } catch (CudaException e) {
      Dialogs.showError(e);
    }
  }
}
