package org.cudabeans.support.assist;

import java.awt.event.ActionEvent;
import java.nio.file.Path;
import java.util.Optional;
import javax.swing.AbstractAction;
import javax.swing.Action;
import org.cudabeans.support.ui.Dialogs;
import org.cudabeans.support.ui.TrustQuestion;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.project.CudaProject;
import org.netbeans.api.project.Project;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionRegistration;
import org.openide.awt.DynamicMenuContent;
import org.openide.util.ContextAwareAction;
import org.openide.util.Lookup;
import org.openide.util.NbBundle.Messages;

/** Trust Project, which a project's context menu has only while the editor lacks that trust. */
@ActionID(category = "Project", id = "org.cudabeans.support.assist.TrustAction")
@ActionRegistration(displayName = "#TrustProject", lazy = false)
@ActionReference(path = "Projects/org-cudabeans-project/Actions", position = 770)
@Messages("TrustProject=Trust Project...")
public final class TrustAction extends AbstractAction implements ContextAwareAction {
  private final transient Optional<Path> folder;

  public TrustAction() {
    this(Optional.empty());
  }

  private TrustAction(Optional<Path> folder) {
    super(Bundle.TrustProject());
    this.folder = folder;
    putValue(DynamicMenuContent.HIDE_WHEN_DISABLED, true);
    setEnabled(folder.map(Workspaces::of).filter(Workspace::lacksTrust).isPresent());
  }

  @Override
  public Action createContextAwareInstance(Lookup context) {
    return new TrustAction(
        Optional.ofNullable(context.lookup(Project.class))
            .map(project -> project.getLookup().lookup(CudaProject.InFolder.class))
            .map(CudaProject::folder));
  }

  @Override
  public void actionPerformed(ActionEvent event) {
    folder.ifPresent(TrustAction::ask);
  }

  static void ask(Path folder) {
    if (TrustQuestion.ask(folder)) {
      Workspaces.TOOLS.execute(
          () -> {
            try {
              Workbench.shared().trust().grant(folder);
              Workspaces.execute(() -> Workspaces.of(folder).refresh());
            } catch (CudaException e) {
              Dialogs.showError(e);
            }
          });
    }
  }
}
