package org.cudabeans.support.wizard;

import java.awt.EventQueue;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.swing.event.ChangeListener;
import org.jspecify.annotations.Nullable;
import org.openide.WizardDescriptor;
import org.openide.WizardValidationException;
import org.openide.util.ChangeSupport;
import org.openide.util.HelpCtx;
import org.openide.util.NbBundle.Messages;
import org.openide.util.RequestProcessor;

/** The wizard's one step. It checks the form in the background after every edit. */
@Messages({"StepName=Name, Location and Template", "WizardTitle=CUDA Project"})
final class NewProjectStep
    implements WizardDescriptor.AsynchronousValidatingPanel<WizardDescriptor> {
  private static final RequestProcessor DISK = new RequestProcessor(NewProjectStep.class);

  private final ChangeSupport changes = new ChangeSupport(this);
  private volatile ProjectRequest request = ProjectRequest.EMPTY;
  private @Nullable NewProjectForm form;
  private @Nullable WizardDescriptor wizard;
  private boolean valid;

  ProjectRequest request() {
    return request;
  }

  @Override
  public NewProjectForm getComponent() {
    if (form == null) {
      form = new NewProjectForm(this::check);
      form.setName(Bundle.StepName());
      form.putClientProperty(WizardDescriptor.PROP_CONTENT_DATA, new String[] {Bundle.StepName()});
      form.putClientProperty(WizardDescriptor.PROP_CONTENT_SELECTED_INDEX, 0);
    }
    return form;
  }

  @Override
  public void readSettings(WizardDescriptor settings) {
    wizard = settings;
    settings.putProperty("NewProjectWizard_Title", Bundle.WizardTitle());
    DISK.execute(
        () -> {
          ProjectRequest suggestion = ProjectRequest.suggestion();
          EventQueue.invokeLater(() -> getComponent().fillBlanks(suggestion));
        });
  }

  @Override
  public void storeSettings(WizardDescriptor settings) {
    settings.putProperty("NewProjectWizard_Title", null);
  }

  private void check(ProjectRequest edited) {
    request = edited;
    DISK.execute(
        () -> {
          Optional<String> problem = errorLine(edited);
          EventQueue.invokeLater(() -> showVerdict(edited, problem));
        });
  }

  /** The wizard's error line is HTML, and too short to repeat the location. Reads the disk. */
  private static Optional<String> errorLine(ProjectRequest checked) {
    Pattern location = Pattern.compile("^" + Pattern.quote(checked.location().strip()) + "/+");
    return checked
        .problem()
        .map(text -> location.matcher(text).replaceFirst(""))
        .map(text -> "<html>" + text.replace("&", "&amp;").replace("<", "&lt;"));
  }

  private void showVerdict(ProjectRequest checked, Optional<String> problem) {
    if (wizard != null && checked.equals(request)) {
      valid = problem.isEmpty();
      getComponent().showFolder(valid ? checked.folder().toString() : "");
      wizard.putProperty(WizardDescriptor.PROP_ERROR_MESSAGE, problem.orElse(null));
      changes.fireChange();
    }
  }

  /** The last verdict, so that Finish does not flicker while the user types. */
  @Override
  public boolean isValid() {
    return valid;
  }

  @Override
  public void prepareValidation() {}

  /** Finish may be pressed before the last edit has its verdict. */
  @Override
  public void validate() throws WizardValidationException {
    Optional<String> problem = errorLine(request);
    if (problem.isPresent()) {
      throw new WizardValidationException(form, problem.get(), problem.get());
    }
  }

  @Override
  public HelpCtx getHelp() {
    return HelpCtx.DEFAULT_HELP;
  }

  @Override
  public void addChangeListener(ChangeListener listener) {
    changes.addChangeListener(listener);
  }

  @Override
  public void removeChangeListener(ChangeListener listener) {
    changes.removeChangeListener(listener);
  }
}
