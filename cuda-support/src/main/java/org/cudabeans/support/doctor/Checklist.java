package org.cudabeans.support.doctor;

import java.awt.Color;
import java.awt.Insets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import javax.swing.JTextPane;
import javax.swing.UIManager;
import javax.swing.text.AttributeSet;
import javax.swing.text.BadLocationException;
import javax.swing.text.DefaultCaret;
import javax.swing.text.SimpleAttributeSet;
import javax.swing.text.StyleConstants;
import org.cudabeans.toolchain.doctor.Check;
import org.openide.util.ImageUtilities;
import org.openide.util.NbBundle.Messages;

/** The doctor's results as text that wraps and can be selected. */
@Messages({
  "ChecklistName=Checklist",
  "# {0} - title",
  "TitleFailed={0}: failed",
  "# {0} - title",
  "TitleSkipped={0}: skipped"
})
final class Checklist extends JTextPane {
  private static final int INDENT = 24;

  private final List<Check> checks = new ArrayList<>();

  Checklist() {
    setEditable(false);
    setBackground(new Color(UIManager.getColor("List.background").getRGB()));
    setMargin(new Insets(2, 8, 8, 8));
    getAccessibleContext().setAccessibleName(Bundle.ChecklistName());
    // A result that arrives must not scroll away the one being read.
    ((DefaultCaret) getCaret()).setUpdatePolicy(DefaultCaret.NEVER_UPDATE);
  }

  void clear() {
    checks.clear();
    setText("");
  }

  void append(Check check) {
    checks.add(check);
    SimpleAttributeSet sign = new SimpleAttributeSet();
    StyleConstants.setIcon(sign, ImageUtilities.loadImageIcon(icon(check), false));
    SimpleAttributeSet bold = new SimpleAttributeSet();
    StyleConstants.setBold(bold, true);
    int start = getDocument().getLength();
    write(" ", sign);
    write("  " + title(check) + "\n", bold);
    shapeParagraphs(start, 0, 6);

    start = getDocument().getLength();
    write((check.finding() + "\n" + check.remedy()).strip() + "\n", SimpleAttributeSet.EMPTY);
    shapeParagraphs(start, INDENT, 0);
  }

  long failures() {
    return checks.stream().filter(check -> check.status() == Check.Status.FAILED).count();
  }

  /** As the command line prints it. */
  String report() {
    return checks.stream().map(check -> check.text() + "\n").collect(Collectors.joining());
  }

  private void write(String text, AttributeSet style) {
    try {
      getDocument().insertString(getDocument().getLength(), text, style);
    } catch (BadLocationException e) {
      throw new IllegalStateException(e);
    }
  }

  private void shapeParagraphs(int start, int indent, int spaceAbove) {
    SimpleAttributeSet shape = new SimpleAttributeSet();
    StyleConstants.setLeftIndent(shape, indent);
    StyleConstants.setSpaceAbove(shape, spaceAbove);
    getStyledDocument()
        .setParagraphAttributes(start, getDocument().getLength() - start, shape, false);
  }

  private static String title(Check check) {
    return switch (check.status()) {
      case OK, NOTE -> check.title();
      case FAILED -> Bundle.TitleFailed(check.title());
      case SKIPPED -> Bundle.TitleSkipped(check.title());
    };
  }

  private static String icon(Check check) {
    return "org/cudabeans/support/doctor/"
        + check.status().name().toLowerCase(Locale.ROOT)
        + ".svg";
  }
}
