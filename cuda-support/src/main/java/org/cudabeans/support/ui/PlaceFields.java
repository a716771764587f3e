package org.cudabeans.support.ui;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import javax.swing.JFileChooser;
import javax.swing.JTextField;
import org.openide.util.NbBundle.Messages;

/** The rows of a form that ask for a {@link Place}. They report every edit and judge none. */
@Messages({
  "PlaceName=Project &Name:",
  "PlaceLocation=Project &Location:",
  "PlaceFolder=Project Fol&der:",
  "PlaceBrowse=Br&owse..."
})
public final class PlaceFields {
  private final JTextField name = new JTextField(24);
  private final JTextField location = new JTextField(24);
  private final JTextField folder = new JTextField(24);

  public void addTo(FormRows form, Runnable onEdit) {
    folder.setEditable(false);
    folder.setFocusable(false);
    form.addRow(Bundle.PlaceName(), name);
    form.addPathRow(
        Bundle.PlaceLocation(),
        location,
        Bundle.PlaceBrowse(),
        JFileChooser.DIRECTORIES_ONLY,
        Path.of(""));
    form.addRow(Bundle.PlaceFolder(), folder);
    Runnable edited =
        () -> {
          showFolder();
          onEdit.run();
        };
    Edits.follow(name, edited);
    Edits.follow(location, edited);
  }

  public Place place() {
    return new Place(name.getText(), location.getText());
  }

  /** Leaves alone what the user has already typed. */
  public void fillBlanks(Place suggestion) {
    if (location.getText().isEmpty()) {
      location.setText(suggestion.location());
    }
    if (name.getText().isEmpty()) {
      name.setText(suggestion.name());
      name.selectAll();
    }
  }

  public void focusName() {
    name.requestFocusInWindow();
  }

  private void showFolder() {
    try {
      folder.setText(place().folder().toString());
    } catch (InvalidPathException saidInTheErrorLine) {
      folder.setText("");
    }
  }
}
