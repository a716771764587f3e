package org.cudabeans.support.ui;

import java.awt.GridBagConstraints;
import java.awt.GridBagLayout;
import java.awt.Insets;
import java.io.File;
import java.nio.file.Path;
import javax.swing.Box;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JFileChooser;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTextField;
import org.openide.awt.Mnemonics;

/** A form of labelled rows, added from top to bottom. Captions mark their mnemonic with &amp;. */
public final class FormRows extends JPanel {
  private int rows;

  public FormRows() {
    super(new GridBagLayout());
  }

  public void addRow(String caption, JComponent input) {
    add(label(caption, input), cell(0, 1));
    add(input, cell(1, 2));
    rows++;
  }

  /** A row with a button that picks a folder or file. Relative paths start from {@code base}. */
  public void addPathRow(String caption, JTextField field, String browse, int mode, Path base) {
    JLabel label = label(caption, field);
    JButton button = new JButton();
    Mnemonics.setLocalizedText(button, browse);
    button.addActionListener(event -> browse(field, label.getText().replace(":", ""), mode, base));
    add(label, cell(0, 1));
    add(field, cell(1, 1));
    add(button, cell(2, 1));
    rows++;
  }

  /** A row that scrolls, and takes a share of {@code weight} of the spare height. */
  public void addTallRow(String caption, JComponent input, double weight) {
    GridBagConstraints top = cell(0, 1);
    top.anchor = GridBagConstraints.FIRST_LINE_START;
    top.insets.top = 3;
    add(label(caption, input), top);
    JScrollPane scroller = new JScrollPane(input);
    scroller.setMinimumSize(scroller.getPreferredSize());
    GridBagConstraints place = cell(1, 2);
    place.anchor = GridBagConstraints.FIRST_LINE_START;
    place.fill = GridBagConstraints.BOTH;
    place.weighty = weight;
    add(scroller, place);
    rows++;
  }

  /** A row without a label, below the inputs. */
  public void addNote(JComponent note) {
    GridBagConstraints place = cell(1, 2);
    place.anchor = GridBagConstraints.FIRST_LINE_START;
    add(note, place);
    rows++;
  }

  /** Keeps the rows at the top where none of them grows. */
  public void addFiller() {
    GridBagConstraints rest = cell(1, 2);
    rest.weighty = 1;
    add(Box.createGlue(), rest);
    rows++;
  }

  private void browse(JTextField field, String title, int mode, Path base) {
    File typed = new File(field.getText().strip());
    JFileChooser chooser =
        new JFileChooser(typed.isAbsolute() ? typed : new File(base.toFile(), typed.getPath()));
    chooser.setDialogTitle(title);
    chooser.setFileSelectionMode(mode);
    if (chooser.showOpenDialog(this) == JFileChooser.APPROVE_OPTION) {
      Path chosen = chooser.getSelectedFile().toPath().toAbsolutePath().normalize();
      boolean inside = base.isAbsolute() && chosen.startsWith(base);
      Path shown = inside ? Path.of(".").resolve(base.relativize(chosen)) : chosen;
      field.setText(shown.toString());
    }
  }

  private static JLabel label(String caption, JComponent input) {
    JLabel label = new JLabel();
    Mnemonics.setLocalizedText(label, caption);
    label.setLabelFor(input);
    return label;
  }

  private GridBagConstraints cell(int column, int width) {
    GridBagConstraints cell = new GridBagConstraints();
    cell.gridx = column;
    cell.gridy = rows;
    cell.gridwidth = width;
    cell.weightx = column == 1 ? 1 : 0;
    cell.fill = GridBagConstraints.HORIZONTAL;
    cell.anchor = GridBagConstraints.BASELINE_LEADING;
    cell.insets = new Insets(0, column == 0 ? 0 : 8, 6, 0);
    return cell;
  }
}
