package org.cudabeans.branding;

import java.awt.Color;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashSet;
import java.util.Set;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.netbeans.editor.AnnotationType;
import org.netbeans.editor.AnnotationTypes;
import org.openide.filesystems.FileUtil;
import org.openide.windows.OnShowing;
import org.openide.xml.EntityCatalog;
import org.openide.xml.XMLUtil;
import org.w3c.dom.Element;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;

/**
 * Gives marked lines, such as the debugger's, the dark profile's colours. NetBeans does that only
 * when the profile is picked by hand, not when it follows the look and feel.
 */
@OnShowing(position = 0)
public final class DarkMarks implements Runnable {
  private static final String DARK = "FlatLafDark";
  private static final String COLORS =
      "Editors/FontsColors/FlatLafDark/Defaults/org-netbeans-modules-editor-annotations-flatlafdark.xml";
  private static final float PALE = 0.6f;

  /** On the event thread, as editors keep the first colour that they see for a kind of mark. */
  @Override
  public void run() {
    Object profile = FileUtil.getConfigFile("Editors").getAttribute("currentFontColorProfile");
    if (!DARK.equals(String.valueOf(profile).replace(" ", ""))) {
      return;
    }
    try (InputStream colors = FileUtil.getConfigFile(COLORS).getInputStream()) {
      Element root =
          XMLUtil.parse(new InputSource(colors), false, true, null, EntityCatalog.getDefault())
              .getDocumentElement();
      Set<String> known = new HashSet<>();
      AnnotationTypes.getTypes().getAnnotationTypeNames().forEachRemaining(known::add);
      XMLUtil.findSubElements(root).stream()
          .filter(mark -> known.contains(mark.getAttribute("name")))
          .forEach(DarkMarks::darken);
    } catch (IOException | SAXException e) {
      Logger.getLogger(DarkMarks.class.getName()).log(Level.INFO, "Cannot read " + COLORS, e);
    }
  }

  /** A dark colour is the user's choice. The setter would save ours, for the light theme too. */
  private static void darken(Element mark) {
    AnnotationType type = AnnotationTypes.getTypes().getType(mark.getAttribute("name"));
    String wanted = mark.getAttribute("bgColor");
    if (!wanted.isEmpty() && type.getHighlight() != null && isPale(type.getHighlight())) {
      type.putProp(
          AnnotationType.PROP_HIGHLIGHT_COLOR, new Color(Integer.parseUnsignedInt(wanted, 16)));
    }
  }

  private static boolean isPale(Color color) {
    return Color.RGBtoHSB(color.getRed(), color.getGreen(), color.getBlue(), null)[2] > PALE;
  }
}
