package org.cudabeans.branding;

import java.util.Objects;
import javax.swing.UIManager;

/** Makes the editor's colours follow the look and feel, until the user picks a profile. */
public final class EditorColors {
  private EditorColors() {}

  /** The default Fonts and Colors profile; the layer calls this. */
  public static String profile() {
    return Objects.requireNonNullElse(
        UIManager.getString("nb.preferred.color.profile"), "FlatLaf Light");
  }
}
