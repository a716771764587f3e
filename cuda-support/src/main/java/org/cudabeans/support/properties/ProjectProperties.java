package org.cudabeans.support.properties;

import java.awt.Dialog;
import java.awt.EventQueue;
import java.util.LinkedHashMap;
import java.util.Map;
import javax.swing.JComponent;
import org.cudabeans.support.run.BuildChoices;
import org.cudabeans.support.ui.Dialogs;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.build.BuildOptions;
import org.cudabeans.toolchain.project.CudaProject;
import org.cudabeans.toolchain.project.ProjectKind;
import org.cudabeans.toolchain.project.Target;
import org.jspecify.annotations.Nullable;
import org.netbeans.spi.project.ui.CustomizerProvider;
import org.netbeans.spi.project.ui.support.ProjectCustomizer;
import org.netbeans.spi.project.ui.support.ProjectCustomizer.Category;
import org.openide.filesystems.FileUtil;
import org.openide.util.NbBundle.Messages;
import org.openide.util.RequestProcessor;

/** The Project Properties dialog, of which each project has at most one open. */
@Messages({
  "# {0} - project",
  "PropertiesTitle=Project Properties - {0}",
  "BuildPage=Build",
  "CommandsPage=Commands",
  "RunPage=Run"
})
public final class ProjectProperties implements CustomizerProvider {
  private static final RequestProcessor DISK = new RequestProcessor(ProjectProperties.class);

  private final CudaProject.InFolder project;
  private final String name;
  private final BuildChoices choices;
  private @Nullable Dialog dialog;

  public ProjectProperties(CudaProject.InFolder project, String name, BuildChoices choices) {
    this.project = project;
    this.name = name;
    this.choices = choices;
  }

  @Override
  public void showCustomizer() {
    DISK.execute(
        () -> {
          Target target = choices.isEmulated() ? Target.EMULATOR : Target.GPU;
          try {
            Pages pages =
                new Pages(
                    new Draft(project.settings()),
                    project,
                    ProjectKind.of(project.folder()),
                    new BuildOptions(target, choices.configuration()));
            EventQueue.invokeLater(() -> show(pages));
          } catch (CudaException e) {
            Dialogs.showError(e);
          }
        });
  }

  private void show(Pages pages) {
    if (dialog != null && dialog.isShowing()) {
      dialog.toFront();
      return;
    }
    Map<Category, JComponent> forms = new LinkedHashMap<>();
    add(forms, Bundle.BuildPage(), pages.build());
    add(forms, Bundle.CommandsPage(), pages.commands());
    add(forms, Bundle.RunPage(), pages.run());
    Dialog created =
        ProjectCustomizer.createCustomizerDialog(
            forms.keySet().toArray(Category[]::new),
            forms::get,
            null,
            ok -> {},
            store -> save(pages.draft()),
            null);
    created.setTitle(Bundle.PropertiesTitle(name));
    dialog = created;
    created.setVisible(true);
  }

  private static void add(Map<Category, JComponent> forms, String title, Page page) {
    Category category = Category.create(title, title, null);
    page.reportTo(category);
    forms.put(category, page.form());
  }

  /** NetBeans calls this in the background, after OK. */
  private void save(Draft draft) {
    try {
      draft.save();
    } catch (CudaException e) {
      Dialogs.showError(e);
    }
    DISK.execute(() -> FileUtil.refreshFor(project.folder().resolve("nbproject").toFile()));
  }
}
