package org.cudabeans.support.project;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.cudabeans.support.ui.Dialogs;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.project.CudaProject;
import org.cudabeans.toolchain.project.ProjectSettings;
import org.cudabeans.toolchain.project.Relocation;
import org.netbeans.api.progress.BaseProgressUtils;
import org.netbeans.api.project.Project;
import org.netbeans.api.project.ProjectManager;
import org.netbeans.api.project.ui.OpenProjects;
import org.netbeans.spi.project.ActionProvider;
import org.netbeans.spi.project.ui.support.DefaultProjectOperations;
import org.openide.LifecycleManager;
import org.openide.filesystems.FileUtil;
import org.openide.util.Lookup;
import org.openide.util.NbBundle.Messages;

/**
 * Rename, Move, Copy and Delete for the project itself. NetBeans' default Move and Copy recreate
 * each file, which loses links and dates, so a {@link Relocation} does that work.
 */
@Messages({
  "RenameTitle=Rename Project",
  "RenameButton=Rename",
  "MoveTitle=Move Project",
  "MoveButton=Move",
  "CopyTitle=Copy Project",
  "CopyButton=Copy"
})
record Operations(Project project, Path folder) implements ActionProvider {
  @Override
  public String[] getSupportedActions() {
    return new String[] {COMMAND_RENAME, COMMAND_MOVE, COMMAND_COPY, COMMAND_DELETE};
  }

  @Override
  public boolean isActionEnabled(String command, Lookup context) {
    return true;
  }

  @Override
  public void invokeAction(String command, Lookup context) {
    switch (command) {
      case COMMAND_RENAME -> relocate(Bundle.RenameTitle(), Bundle.RenameButton(), this::move);
      case COMMAND_MOVE -> relocate(Bundle.MoveTitle(), Bundle.MoveButton(), this::move);
      case COMMAND_COPY -> relocate(Bundle.CopyTitle(), Bundle.CopyButton(), this::copy);
      case COMMAND_DELETE -> DefaultProjectOperations.performDefaultDeleteOperation(project);
      default -> throw new IllegalArgumentException(command);
    }
  }

  private interface Operation {
    void carryOut(Relocation relocation) throws CudaException;
  }

  private void relocate(String title, String button, Operation operation) {
    new RelocationDialog(folder, title, button)
        .ask()
        .ifPresent(
            relocation ->
                BaseProgressUtils.showProgressDialogAndRun(
                    () -> saveAndCarryOut(operation, relocation), title));
  }

  private static void saveAndCarryOut(Operation operation, Relocation relocation) {
    LifecycleManager.getDefault().saveAll();
    try {
      operation.carryOut(relocation);
    } catch (CudaException e) {
      Dialogs.showError(e);
    }
  }

  private void copy(Relocation relocation) throws CudaException {
    relocation.copy(Workbench.shared().trust());
    open(relocation.to(), false);
  }

  private void move(Relocation relocation) throws CudaException {
    boolean main = project.equals(OpenProjects.getDefault().getMainProject());
    OpenProjects.getDefault().close(new Project[] {project});
    try {
      relocation.move(Workbench.shared().trust());
    } finally {
      FileUtil.refreshFor(folder.toFile());
      open(Files.exists(relocation.to()) ? relocation.to() : folder, main);
    }
  }

  private static void open(Path place, boolean main) throws CudaException {
    // Bare sources are not recognised everywhere, such as inside another project.
    if (!CudaProject.isProject(place)) {
      new ProjectSettings(place).create();
    }
    try {
      Project found =
          ProjectManager.getDefault().findProject(CudaProjectFactory.newProjectFolder(place));
      if (found != null) {
        OpenProjects.getDefault().open(new Project[] {found}, false);
        if (main) {
          OpenProjects.getDefault().setMainProject(found);
        }
      }
    } catch (IOException e) {
      throw new CudaException("Cannot open " + place, e);
    }
  }
}
