package org.cudabeans.support.wizard;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Set;
import javax.swing.event.ChangeListener;
import org.cudabeans.support.project.CudaProjectFactory;
import org.cudabeans.support.project.IdeProject;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.store.Folders;
import org.netbeans.api.templates.TemplateRegistration;
import org.netbeans.spi.project.ui.support.ProjectChooser;
import org.openide.WizardDescriptor;
import org.openide.filesystems.FileObject;
import org.openide.filesystems.FileUtil;
import org.openide.util.Exceptions;
import org.openide.util.NbBundle.Messages;
import org.openide.util.RequestProcessor;

/** The wizards of File &gt; New Project &gt; CUDA. NetBeans makes a new one for every run. */
@Messages({
  "CudaProject=CUDA Project",
  "TemplateStep=Name, Location and Template",
  "FromSample=From SDK Sample",
  "SampleTitle=Project from SDK Sample",
  "SampleStep=Sample, Name and Location",
  "FromSources=From Existing Sources",
  "SourcesTitle=Project from Existing Sources",
  "SourcesStep=Folder and Commands"
})
public final class NewProjectWizard
    implements WizardDescriptor.AsynchronousInstantiatingIterator<WizardDescriptor> {
  private final NewProjectStep step;

  private NewProjectWizard(NewProjectStep step) {
    this.step = step;
  }

  @TemplateRegistration(
      folder = "Project/CUDA",
      position = 100,
      displayName = "#CudaProject",
      description = "description.html",
      iconBase = IdeProject.ICON)
  public static NewProjectWizard create() {
    return new NewProjectWizard(
        new NewProjectStep(Bundle.CudaProject(), Bundle.TemplateStep(), TemplateForm::new));
  }

  @TemplateRegistration(
      folder = "Project/CUDA",
      position = 200,
      displayName = "#FromSample",
      description = "sample.html",
      iconBase = IdeProject.ICON)
  public static NewProjectWizard fromSample() {
    return new NewProjectWizard(
        new NewProjectStep(Bundle.SampleTitle(), Bundle.SampleStep(), SampleForm::new));
  }

  @TemplateRegistration(
      folder = "Project/CUDA",
      position = 300,
      displayName = "#FromSources",
      description = "existing-sources.html",
      iconBase = IdeProject.ICON)
  public static NewProjectWizard fromSources() {
    return new NewProjectWizard(
        new NewProjectStep(Bundle.SourcesTitle(), Bundle.SourcesStep(), ExistingSourcesForm::new));
  }

  /** Returns the project's folder and its main source, both of which NetBeans then opens. */
  @Override
  public Set<FileObject> instantiate() throws IOException {
    ProjectRequest.Created created;
    try {
      created = step.request().create();
    } catch (CudaException e) {
      throw Exceptions.attachLocalizedMessage(new IOException(e.getMessage(), e), e.getMessage());
    }
    FileObject directory = CudaProjectFactory.newProjectFolder(created.folder());
    ProjectChooser.setProjectsFolder(Folders.parent(created.folder()).toFile());
    Set<FileObject> opened = new LinkedHashSet<>(List.of(directory));
    created.mainSource().map(Path::toFile).map(FileUtil::toFileObject).ifPresent(opened::add);
    return opened;
  }

  @Override
  public void initialize(WizardDescriptor wizard) {
    // Filling in the form takes a person about as long.
    RequestProcessor.getDefault().execute(() -> Workbench.shared().warmUp());
  }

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
