package org.cudabeans.support.ui;

import java.awt.Component;
import java.awt.datatransfer.Clipboard;
import java.awt.datatransfer.StringSelection;
import javax.swing.JButton;
import javax.swing.JLabel;
import org.openide.awt.Mnemonics;
import org.openide.util.Lookup;

/** Swing controls with mnemonics, whose changing text is never read as HTML. */
public final class Controls {
  private static final String NO_HTML = "html.disable";

  private Controls() {}

  /** An ampersand in {@code caption} marks the mnemonic. */
  public static JButton button(String caption, Runnable effect) {
    JButton button = new JButton();
    Mnemonics.setLocalizedText(button, caption);
    button.addActionListener(event -> effect.run());
    return button;
  }

  public static JLabel labelFor(Component target, String caption) {
    JLabel label = new JLabel();
    Mnemonics.setLocalizedText(label, caption);
    label.setLabelFor(target);
    return label;
  }

  /** Makes a label, or a renderer that is one, show whatever it is given as text. */
  public static <T extends JLabel> T plain(T label) {
    label.putClientProperty(NO_HTML, true);
    return label;
  }

  /** Goes through NetBeans' clipboard, which its editor reads. */
  public static void copy(String text) {
    Lookup.getDefault().lookup(Clipboard.class).setContents(new StringSelection(text), null);
  }
}
