package org.cudabeans.support.wizard;

import java.awt.Component;
import java.awt.GridBagConstraints;
import java.awt.GridBagLayout;
import java.awt.Insets;
import java.util.function.Consumer;
import javax.swing.DefaultListCellRenderer;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JFileChooser;
import javax.swing.JLabel;
import javax.swing.JList;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTextField;
import javax.swing.ListSelectionModel;
import javax.swing.event.DocumentEvent;
import javax.swing.event.DocumentListener;
import org.cudabeans.support.ui.Paragraph;
import org.cudabeans.toolchain.template.Template;
import org.openide.awt.Mnemonics;
import org.openide.util.NbBundle.Messages;

/** The wizard's fields. It reports every edit and judges none. */
@Messages({
  "NameLabel=Project &Name:",
  "LocationLabel=Project &Location:",
  "FolderLabel=Project Fol&der:",
  "TemplateLabel=&Template:",
  "Browse=Br&owse...",
  "BrowseTitle=Select Project Location"
})
final class NewProjectForm extends JPanel {
  private final JTextField name = new JTextField(24);
  private final JTextField location = new JTextField(24);
  private final JTextField folder = new JTextField(24);
  private final JList<Template> templates = new JList<>(Template.values());
  private final Paragraph description = new Paragraph("", 2, 24);
  private final Consumer<ProjectRequest> onEdit;
  private Template template = ProjectRequest.EMPTY.template();

  NewProjectForm(Consumer<ProjectRequest> onEdit) {
    super(new GridBagLayout());
    this.onEdit = onEdit;
    folder.setEditable(false);
    folder.setFocusable(false);
    templates.setSelectionMode(ListSelectionModel.SINGLE_SELECTION);
    templates.setVisibleRowCount(Template.values().length);
    templates.setCellRenderer(new TemplateRenderer());
    showTemplate();
    JButton browse = new JButton();
    Mnemonics.setLocalizedText(browse, Bundle.Browse());

    addRow(0, Bundle.NameLabel(), name, name);
    addRow(1, Bundle.LocationLabel(), location, location);
    add(browse, cell(2, 1));
    addRow(2, Bundle.FolderLabel(), folder, folder);
    JScrollPane scroller = new JScrollPane(templates);
    scroller.setMinimumSize(scroller.getPreferredSize());
    addRow(3, Bundle.TemplateLabel(), templates, scroller);
    GridBagConstraints rest = cell(1, 4);
    rest.gridwidth = 2;
    rest.weighty = 1;
    add(description, rest);

    browse.addActionListener(event -> browse());
    name.getDocument().addDocumentListener(new Typing());
    location.getDocument().addDocumentListener(new Typing());
    templates.addListSelectionListener(event -> templateSelected());
  }

  /** Leaves alone what the user has already typed. */
  void fillBlanks(ProjectRequest suggestion) {
    if (location.getText().isEmpty()) {
      location.setText(suggestion.location());
    }
    if (name.getText().isEmpty()) {
      name.setText(suggestion.name());
      name.selectAll();
      name.requestFocusInWindow();
    }
    edited();
  }

  void showFolder(String path) {
    folder.setText(path);
  }

  private void templateSelected() {
    if (!templates.isSelectionEmpty()) {
      template = templates.getSelectedValue();
    }
    showTemplate();
    edited();
  }

  private void showTemplate() {
    templates.setSelectedValue(template, true);
    description.setText(template.description());
  }

  private void edited() {
    onEdit.accept(new ProjectRequest(name.getText(), location.getText(), template));
  }

  private void browse() {
    JFileChooser chooser = new JFileChooser(location.getText().strip());
    chooser.setDialogTitle(Bundle.BrowseTitle());
    chooser.setFileSelectionMode(JFileChooser.DIRECTORIES_ONLY);
    if (chooser.showOpenDialog(this) == JFileChooser.APPROVE_OPTION) {
      location.setText(chooser.getSelectedFile().getAbsolutePath());
    }
  }

  private void addRow(int row, String caption, JComponent input, JComponent shown) {
    JLabel label = new JLabel();
    Mnemonics.setLocalizedText(label, caption);
    label.setLabelFor(input);
    add(label, cell(0, row));
    GridBagConstraints place = cell(1, row);
    place.gridwidth = input.equals(location) ? 1 : 2;
    add(shown, place);
  }

  private static GridBagConstraints cell(int column, int row) {
    GridBagConstraints cell = new GridBagConstraints();
    cell.gridx = column;
    cell.gridy = row;
    cell.weightx = column == 1 ? 1 : 0;
    cell.fill = GridBagConstraints.HORIZONTAL;
    cell.anchor = row < 3 ? GridBagConstraints.BASELINE_LEADING : GridBagConstraints.NORTHWEST;
    cell.insets = new Insets(row == 3 ? 12 : 0, column == 0 ? 0 : 8, 6, 0);
    return cell;
  }

  private final class Typing implements DocumentListener {
    @Override
    public void insertUpdate(DocumentEvent event) {
      edited();
    }

    @Override
    public void removeUpdate(DocumentEvent event) {
      edited();
    }

    @Override
    public void changedUpdate(DocumentEvent event) {}
  }

  private static final class TemplateRenderer extends DefaultListCellRenderer {
    @Override
    public Component getListCellRendererComponent(
        JList<?> list, Object value, int index, boolean selected, boolean focused) {
      String text = ((Template) value).displayName();
      return super.getListCellRendererComponent(list, text, index, selected, focused);
    }
  }
}
