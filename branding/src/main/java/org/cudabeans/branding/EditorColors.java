package org.cudabeans.branding;

import java.util.Collection;
import java.util.Objects;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.prefs.Preferences;
import javax.swing.UIManager;
import org.openide.util.Lookup;
import org.openide.util.NbPreferences;
import org.openide.windows.OnShowing;

/** Makes the editor's colours follow the look and feel, until the user picks a profile. */
@OnShowing
public final class EditorColors implements Runnable {
  private static final String LIGHT = "FlatLaf Light";
  private static final String LAST_DEFAULT = "lastDefaultProfile";

  /** The default Fonts and Colors profile; the layer calls this. */
  public static String profile() {
    return Objects.requireNonNullElse(UIManager.getString("nb.preferred.color.profile"), LIGHT);
  }

  /** Marks, such as the debugger's line, take a profile's colours only when told to. */
  @Override
  public void run() {
    Preferences preferences = NbPreferences.forModule(EditorColors.class);
    if (!profile().equals(preferences.get(LAST_DEFAULT, LIGHT))) {
      try {
        recolorMarks();
        preferences.put(LAST_DEFAULT, profile());
      } catch (ReflectiveOperationException e) {
        Logger.getLogger(EditorColors.class.getName()).log(Level.INFO, "Marks not recoloured", e);
      }
    }
  }

  /** There is no public API for it; NetBeans' own Look and Feel panel goes this way too. */
  private static void recolorMarks() throws ReflectiveOperationException {
    Class<?> type =
        Lookup.getDefault()
            .lookup(ClassLoader.class)
            .loadClass("org.netbeans.modules.options.colors.ColorModel");
    Object model = type.getConstructor().newInstance();
    Object current = type.getMethod("getCurrentProfile").invoke(model);
    Object marks = type.getMethod("getAnnotations", String.class).invoke(model, current);
    type.getMethod("setAnnotations", String.class, Collection.class).invoke(model, current, marks);
  }
}
