package org.cudabeans.support.ui;

import java.awt.BorderLayout;
import java.util.Optional;
import javax.swing.BorderFactory;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.SwingConstants;
import org.openide.util.ImageUtilities;

/** A wrapping message beside a warning sign, which takes no room while there is none. */
public final class Notice extends JPanel {
  public static final String ICON = "org/cudabeans/support/ui/warning.svg";

  private final Paragraph text = new Paragraph("", 0, 20);

  public Notice() {
    super(new BorderLayout(8, 0));
    JLabel sign = new JLabel(ImageUtilities.loadImageIcon(ICON, false));
    sign.setVerticalAlignment(SwingConstants.TOP);
    add(sign, BorderLayout.LINE_START);
    add(text, BorderLayout.CENTER);
    setBorder(BorderFactory.createEmptyBorder(4, 0, 8, 0));
    setVisible(false);
  }

  public void setMessage(Optional<String> message) {
    text.setText(message.orElse(""));
    setVisible(message.isPresent());
  }
}
