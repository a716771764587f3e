package org.cudabeans.support.project;

import java.nio.file.Path;
import java.util.Optional;
import javax.swing.BorderFactory;
import javax.swing.JButton;
import org.cudabeans.support.ui.FormRows;
import org.cudabeans.support.ui.LiveCheck;
import org.cudabeans.support.ui.Place;
import org.cudabeans.support.ui.PlaceFields;
import org.cudabeans.toolchain.project.Relocation;
import org.cudabeans.toolchain.store.Folders;
import org.openide.DialogDescriptor;
import org.openide.DialogDisplayer;
import org.openide.NotificationLineSupport;
import org.openide.util.NbBundle.Messages;

/** Asks where a project's folder should go, and checks the answer as it is typed. */
@Messages("ChooseAnotherPlace=Enter a new name or location.")
final class RelocationDialog {
  private final PlaceFields fields = new PlaceFields();
  private final LiveCheck check = new LiveCheck();
  private final Path folder;
  private final Place current;
  private final JButton confirm;
  private final DialogDescriptor dialog;
  private final NotificationLineSupport errorLine;

  RelocationDialog(Path folder, String title, String action) {
    this.folder = folder;
    current = new Place(String.valueOf(folder.getFileName()), Folders.parent(folder).toString());
    confirm = new JButton(action);
    confirm.setEnabled(false);
    FormRows form = new FormRows();
    form.setBorder(BorderFactory.createEmptyBorder(12, 12, 0, 12));
    fields.addTo(form, this::edited);
    form.addFiller();
    Object[] buttons = {confirm, DialogDescriptor.CANCEL_OPTION};
    dialog =
        new DialogDescriptor(
            form, title, true, buttons, confirm, DialogDescriptor.DEFAULT_ALIGN, null, null);
    errorLine = dialog.createNotificationLineSupport();
  }

  /** Empty if the user cancels. */
  Optional<Relocation> ask() {
    fields.fillBlanks(current);
    return confirm.equals(DialogDisplayer.getDefault().notify(dialog))
        ? Optional.of(new Relocation(folder, fields.place().folder()))
        : Optional.empty();
  }

  private void edited() {
    Place place = fields.place();
    confirm.setEnabled(false);
    check.start(() -> problem(place), problem -> show(place, problem));
  }

  private Optional<String> problem(Place place) {
    return place
        .problem()
        .or(() -> new Relocation(folder, place.folder()).problem().map(place::withoutLocation));
  }

  private void show(Place place, Optional<String> problem) {
    confirm.setEnabled(problem.isEmpty());
    if (problem.isEmpty()) {
      errorLine.clearMessages();
    } else if (place.equals(current)) {
      errorLine.setInformationMessage(Bundle.ChooseAnotherPlace());
    } else {
      errorLine.setErrorMessage(LiveCheck.errorLine(problem.get()));
    }
  }
}
