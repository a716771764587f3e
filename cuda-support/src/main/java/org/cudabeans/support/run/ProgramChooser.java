package org.cudabeans.support.run;

import java.awt.BorderLayout;
import java.awt.Dialog;
import java.awt.event.ActionEvent;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import javax.swing.AbstractAction;
import javax.swing.BorderFactory;
import javax.swing.DefaultListCellRenderer;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JList;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTextField;
import javax.swing.KeyStroke;
import javax.swing.ListSelectionModel;
import org.cudabeans.support.ui.Controls;
import org.cudabeans.support.ui.Edits;
import org.cudabeans.support.ui.Paragraph;
import org.openide.DialogDescriptor;
import org.openide.DialogDisplayer;
import org.openide.awt.Mnemonics;
import org.openide.util.Mutex;
import org.openide.util.NbBundle.Messages;

/** Asks which of a project's programs to run. */
@Messages({
  "ChooseProgramTitle=Choose a Program",
  "ChooseProgramText=The project has several programs. Your choice is remembered; Project"
      + " Properties changes it.",
  "ChooseProgramFilter=&Filter:",
  "ChooseProgramList=&Programs:",
  "ChooseProgramButton=&Run"
})
final class ProgramChooser {
  private static final int ROWS = 10;
  private static final int GAP = 6;

  private final List<String> names;
  private final JList<String> list = new JList<>();
  private final JTextField filter = new JTextField();
  private final JButton run = new JButton();

  private ProgramChooser(List<String> names) {
    this.names = names;
    Mnemonics.setLocalizedText(run, Bundle.ChooseProgramButton());
    setUpList();
    setUpFilter();
    showMatches();
  }

  /** Blocks until the user has answered; empty if they cancelled. For use from any thread. */
  static Optional<String> ask(List<String> names) {
    return Mutex.EVENT.readAccess(() -> new ProgramChooser(names).show());
  }

  private Optional<String> show() {
    DialogDescriptor question = new DialogDescriptor(form(), Bundle.ChooseProgramTitle());
    question.setOptions(new Object[] {run, DialogDescriptor.CANCEL_OPTION});
    Dialog dialog = DialogDisplayer.getDefault().createDialog(question);
    try {
      dialog.setVisible(true);
    } finally {
      dialog.dispose();
    }
    return run.equals(question.getValue())
        ? Optional.ofNullable(list.getSelectedValue())
        : Optional.empty();
  }

  private JPanel form() {
    JPanel top = new JPanel(new BorderLayout(0, GAP));
    top.add(new Paragraph(Bundle.ChooseProgramText(), 2, 36), BorderLayout.NORTH);
    if (names.size() > ROWS) {
      top.add(labelled(Bundle.ChooseProgramFilter(), filter, filter));
    }
    JPanel form = new JPanel(new BorderLayout(0, GAP));
    form.setBorder(BorderFactory.createEmptyBorder(2 * GAP, 2 * GAP, 0, 2 * GAP));
    form.add(top, BorderLayout.NORTH);
    form.add(labelled(Bundle.ChooseProgramList(), list, new JScrollPane(list)));
    return form;
  }

  private static JPanel labelled(String caption, JComponent input, JComponent shown) {
    JPanel panel = new JPanel(new BorderLayout(0, GAP / 2));
    panel.add(Controls.labelFor(input, caption), BorderLayout.NORTH);
    panel.add(shown);
    return panel;
  }

  private void setUpList() {
    list.setCellRenderer(Controls.plain(new DefaultListCellRenderer()));
    list.setSelectionMode(ListSelectionModel.SINGLE_SELECTION);
    list.setVisibleRowCount(Math.min(names.size() + 1, ROWS));
    list.addListSelectionListener(event -> run.setEnabled(!list.isSelectionEmpty()));
    list.addMouseListener(
        new MouseAdapter() {
          @Override
          public void mouseClicked(MouseEvent event) {
            if (event.getClickCount() == 2) {
              run.doClick();
            }
          }
        });
  }

  private void setUpFilter() {
    moveOn("UP", -1);
    moveOn("DOWN", 1);
    Edits.follow(filter, this::showMatches);
  }

  private void moveOn(String key, int rows) {
    filter.getInputMap().put(KeyStroke.getKeyStroke(key), key);
    filter
        .getActionMap()
        .put(
            key,
            new AbstractAction() {
              @Override
              public void actionPerformed(ActionEvent event) {
                list.setSelectedIndex(Math.max(list.getSelectedIndex() + rows, 0));
                list.ensureIndexIsVisible(list.getSelectedIndex());
              }
            });
  }

  private void showMatches() {
    String wanted = filter.getText().strip().toLowerCase(Locale.ROOT);
    list.setListData(
        names.stream()
            .filter(name -> name.toLowerCase(Locale.ROOT).contains(wanted))
            .toArray(String[]::new));
    list.setSelectedIndex(0);
  }
}
