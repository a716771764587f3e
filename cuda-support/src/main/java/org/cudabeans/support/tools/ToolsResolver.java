package org.cudabeans.support.tools;

import java.awt.BorderLayout;
import java.awt.EventQueue;
import java.io.File;
import java.util.Optional;
import java.util.concurrent.Future;
import javax.swing.BorderFactory;
import javax.swing.JComboBox;
import javax.swing.JPanel;
import org.cudabeans.support.ui.Controls;
import org.cudabeans.support.ui.Dialogs;
import org.cudabeans.support.ui.Paragraph;
import org.cudabeans.support.ui.TextRows;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.project.Configuration;
import org.cudabeans.toolchain.project.CudaProject;
import org.cudabeans.toolchain.toolkit.ListedCollection;
import org.cudabeans.toolchain.toolkit.ToolChoice;
import org.netbeans.spi.project.ui.ProjectProblemResolver;
import org.netbeans.spi.project.ui.ProjectProblemsProvider.Result;
import org.netbeans.spi.project.ui.ProjectProblemsProvider.Status;
import org.openide.DialogDescriptor;
import org.openide.DialogDisplayer;
import org.openide.NotifyDescriptor;
import org.openide.filesystems.FileChooserBuilder;
import org.openide.filesystems.FileUtil;
import org.openide.util.Mutex;
import org.openide.util.NbBundle.Messages;
import org.openide.util.RequestProcessor;

/**
 * Resolve, for tools that have vanished. A record, because NetBeans tells problems apart by their
 * resolvers too.
 *
 * @param recheck brings the project's problems up to date
 */
@Messages({
  "ResolveTitle=Choose CUDA Tools",
  "ResolveLabel=&Use Instead:",
  "ResolveDefault=The default tool collection",
  "ResolveLikeProject=The same as the rest of the project",
  "ResolveBrowse=Choose an &nvcc...",
  "ResolveBrowseTitle=Choose an nvcc or a Toolkit's Folder"
})
record ToolsResolver(
    CudaProject.InFolder project,
    Optional<Configuration> scope,
    String cause,
    RequestProcessor.Task recheck)
    implements ProjectProblemResolver {
  private static final RequestProcessor WORKER = new RequestProcessor(ToolsResolver.class);

  @Override
  public Future<Result> resolve() {
    Optional<ToolChoice> choice = Mutex.EVENT.readAccess(this::ask);
    return WORKER.submit(
        () -> choice.map(this::store).orElseGet(() -> Result.create(Status.UNRESOLVED)));
  }

  private Result store(ToolChoice choice) {
    try {
      Optional<String> missing = Workbench.shared().toolCollections().vanished(choice);
      if (missing.isPresent()) {
        return Result.create(Status.UNRESOLVED, missing.get());
      }
      project.settings().setTools(scope, choice);
    } catch (CudaException e) {
      Dialogs.showError(e);
      return Result.create(Status.UNRESOLVED);
    }
    FileUtil.refreshFor(project.folder().resolve("nbproject").toFile());
    recheck.schedule(0);
    recheck.waitFinished();
    return Result.create(Status.RESOLVED);
  }

  private Optional<ToolChoice> ask() {
    JComboBox<ToolChoice> choices = new JComboBox<>(new ToolChoice[] {ToolChoice.DEFAULT});
    choices.setRenderer(new TextRows<>(this::caption));
    WORKER.execute(() -> offerCollections(choices));
    JPanel row = new JPanel(new BorderLayout(8, 0));
    row.add(Controls.labelFor(choices, Bundle.ResolveLabel()), BorderLayout.LINE_START);
    row.add(choices, BorderLayout.CENTER);
    row.add(Controls.button(Bundle.ResolveBrowse(), () -> browse(choices)), BorderLayout.LINE_END);
    JPanel form = new JPanel(new BorderLayout(0, 8));
    form.setBorder(BorderFactory.createEmptyBorder(12, 12, 0, 12));
    form.add(new Paragraph(cause, 3, 50), BorderLayout.CENTER);
    form.add(row, BorderLayout.SOUTH);
    Object answer =
        DialogDisplayer.getDefault().notify(new DialogDescriptor(form, Bundle.ResolveTitle()));
    return NotifyDescriptor.OK_OPTION.equals(answer)
        ? Optional.of(choices.getItemAt(choices.getSelectedIndex()))
        : Optional.empty();
  }

  private static void offerCollections(JComboBox<ToolChoice> choices) {
    try {
      for (ListedCollection collection : Workbench.shared().toolCollections().list()) {
        if (collection.problem().isEmpty()) {
          EventQueue.invokeLater(() -> choices.addItem(new ToolChoice.Named(collection.name())));
        }
      }
    } catch (CudaException e) {
      Dialogs.showError(e);
    }
  }

  private static void browse(JComboBox<ToolChoice> choices) {
    File place =
        new FileChooserBuilder(ToolsResolver.class)
            .setTitle(Bundle.ResolveBrowseTitle())
            .showOpenDialog();
    if (place != null) {
      ToolChoice choice = new ToolChoice.At(place.toPath());
      choices.addItem(choice);
      choices.setSelectedItem(choice);
    }
  }

  private String caption(ToolChoice choice) {
    if (choice instanceof ToolChoice.Named named) {
      return named.name();
    }
    if (choice instanceof ToolChoice.At at) {
      return at.place().toString();
    }
    return scope.isPresent() ? Bundle.ResolveLikeProject() : Bundle.ResolveDefault();
  }
}
