package org.cudabeans.support.wizard;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Set;
import javax.swing.event.ChangeListener;
import org.cudabeans.support.project.IdeProject;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Workbench;
import org.netbeans.api.project.ProjectManager;
import org.netbeans.api.templates.TemplateRegistration;
import org.netbeans.spi.project.ui.support.ProjectChooser;
import org.openide.WizardDescriptor;
import org.openide.filesystems.FileObject;
import org.openide.filesystems.FileUtil;
import org.openide.util.Exceptions;
import org.openide.util.NbBundle.Messages;

/** File &gt; New Project &gt; CUDA &gt; CUDA Project. */
@Messages("CudaProject=CUDA Project")
public final class NewProjectWizard
    implements WizardDescriptor.AsynchronousInstantiatingIterator<WizardDescriptor> {
  private final NewProjectStep step = new NewProjectStep();

  private NewProjectWizard() {}

  /** NetBeans calls this for every run of the wizard. */
  @TemplateRegistration(
      folder = "Project/CUDA",
      position = 100,
      displayName = "#CudaProject",
      description = "description.html",
      iconBase = IdeProject.ICON)
  public static NewProjectWizard create() {
    return new NewProjectWizard();
  }

  /** Returns the project's folder and its main source, both of which NetBeans then opens. */
  @Override
  public Set<FileObject> instantiate() throws IOException {
    ProjectRequest request = step.request();
    Path folder = request.folder();
    try {
      Workbench.shared().create(folder, request.template());
    } catch (CudaException e) {
      throw Exceptions.attachLocalizedMessage(new IOException(e.getMessage(), e), e.getMessage());
    }
    FileUtil.refreshFor(folder.toFile());
    // An empty folder that was already there may be remembered as no project.
    ProjectManager.getDefault().clearNonProjectCache();
    FileObject directory = FileUtil.toFileObject(FileUtil.normalizeFile(folder.toFile()));
    ProjectChooser.setProjectsFolder(FileUtil.toFile(directory.getParent()));
    return new LinkedHashSet<>(
        List.of(directory, directory.getFileObject(request.template().mainSource())));
  }

  @Override
  public void initialize(WizardDescriptor wizard) {}

  @Override
  public void uninitialize(WizardDescriptor wizard) {}

  @Override
  public WizardDescriptor.Panel<WizardDescriptor> current() {
    return step;
  }

  @Override
  public String name() {
    return "";
  }

  @Override
  public boolean hasNext() {
    return false;
  }

  @Override
  public boolean hasPrevious() {
    return false;
  }

  @Override
  public void nextPanel() {
    throw new NoSuchElementException();
  }

  @Override
  public void previousPanel() {
    throw new NoSuchElementException();
  }

  @Override
  public void addChangeListener(ChangeListener listener) {}

  @Override
  public void removeChangeListener(ChangeListener listener) {}
}
