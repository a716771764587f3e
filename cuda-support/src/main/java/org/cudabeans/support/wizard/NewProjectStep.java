package org.cudabeans.support.wizard;

import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import javax.swing.event.ChangeListener;
import org.cudabeans.support.ui.FormRows;
import org.cudabeans.support.ui.LiveCheck;
import org.jspecify.annotations.Nullable;
import org.openide.WizardDescriptor;
import org.openide.WizardValidationException;
import org.openide.util.ChangeSupport;
import org.openide.util.HelpCtx;

/** A wizard's one step. It checks the form in the background after every edit. */
final class NewProjectStep
    implements WizardDescriptor.AsynchronousValidatingPanel<WizardDescriptor> {
  private static final String TITLE_PROPERTY = "NewProjectWizard_Title";

  private final ChangeSupport changes = new ChangeSupport(this);
  private final LiveCheck check = new LiveCheck();
  private final String title;
  private final String name;
  private final Supplier<ProjectForm> newForm;
  private volatile @Nullable ProjectRequest request;
  private @Nullable FormRows rows;
  private @Nullable WizardDescriptor wizard;
  private boolean valid;
  private boolean touched;

  /** The form is made on the event thread, when it is first shown. */
  NewProjectStep(String title, String name, Supplier<ProjectForm> newForm) {
    this.title = title;
    this.name = name;
    this.newForm = newForm;
  }

  ProjectRequest request() {
    return Objects.requireNonNull(request);
  }

  @Override
  public FormRows getComponent() {
    if (rows == null) {
      rows = new FormRows();
      rows.setName(name);
      rows.putClientProperty(WizardDescriptor.PROP_CONTENT_DATA, new String[] {name});
      rows.putClientProperty(WizardDescriptor.PROP_CONTENT_SELECTED_INDEX, 0);
      ProjectForm form = newForm.get();
      form.addTo(
          rows,
          () -> {
            touched = true;
            check(form.request());
          });
      request = form.request();
    }
    return rows;
  }

  @Override
  public void readSettings(WizardDescriptor settings) {
    wizard = settings;
    settings.putProperty(TITLE_PROPERTY, title);
    getComponent();
    check(request());
  }

  @Override
  public void storeSettings(WizardDescriptor settings) {
    settings.putProperty(TITLE_PROPERTY, null);
  }

  private void check(ProjectRequest edited) {
    request = edited;
    check.start(() -> edited.problem().map(LiveCheck::errorLine), this::showVerdict);
  }

  private void showVerdict(Optional<String> problem) {
    if (wizard != null) {
      valid = problem.isEmpty();
      // A form that is still as it opened asks for input; it has no mistake to show in red.
      wizard.putProperty(
          touched ? WizardDescriptor.PROP_ERROR_MESSAGE : WizardDescriptor.PROP_INFO_MESSAGE,
          problem.orElse(null));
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
    Optional<String> problem = request().problem().map(LiveCheck::errorLine);
    if (problem.isPresent()) {
      throw new WizardValidationException(rows, problem.get(), problem.get());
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
