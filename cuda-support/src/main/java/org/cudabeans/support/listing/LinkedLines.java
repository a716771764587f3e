package org.cudabeans.support.listing;

import java.awt.Color;
import java.util.List;
import javax.swing.text.AttributeSet;
import javax.swing.text.Document;
import javax.swing.text.Element;
import javax.swing.text.StyleConstants;
import org.netbeans.api.editor.mimelookup.MimeRegistration;
import org.netbeans.api.editor.mimelookup.MimeRegistrations;
import org.netbeans.api.editor.settings.AttributesUtilities;
import org.netbeans.spi.editor.highlighting.HighlightsContainer;
import org.netbeans.spi.editor.highlighting.HighlightsLayer;
import org.netbeans.spi.editor.highlighting.HighlightsLayerFactory;
import org.netbeans.spi.editor.highlighting.ZOrder;
import org.netbeans.spi.editor.highlighting.support.OffsetsBag;

/** Tints the lines of a listing that came from the source's caret line. */
@MimeRegistrations({
  @MimeRegistration(mimeType = Assembly.PTX_TYPE, service = HighlightsLayerFactory.class),
  @MimeRegistration(mimeType = Assembly.SASS_TYPE, service = HighlightsLayerFactory.class)
})
public final class LinkedLines implements HighlightsLayerFactory {
  private static final Color TINT = new Color(0xE2A93B);

  @Override
  public HighlightsLayer[] createLayers(Context context) {
    return new HighlightsLayer[] {
      HighlightsLayer.create(
          LinkedLines.class.getName(), ZOrder.SHOW_OFF_RACK, true, bag(context.getDocument()))
    };
  }

  /** Lines count from 1. The tint is mixed into {@code paper}, so that it suits every profile. */
  static void tint(Document listing, List<Integer> lines, Color paper) {
    Color mixed =
        new Color(
            (7 * paper.getRed() + TINT.getRed()) / 8,
            (7 * paper.getGreen() + TINT.getGreen()) / 8,
            (7 * paper.getBlue() + TINT.getBlue()) / 8);
    AttributeSet look =
        AttributesUtilities.createImmutable(
            StyleConstants.Background, mixed, HighlightsContainer.ATTR_EXTENDS_EOL, true);
    OffsetsBag fresh = new OffsetsBag(listing);
    for (int number : lines) {
      Element line = listing.getDefaultRootElement().getElement(number - 1);
      fresh.addHighlight(line.getStartOffset(), line.getEndOffset(), look);
    }
    bag(listing).setHighlights(fresh);
    fresh.discard();
  }

  private static OffsetsBag bag(Document listing) {
    if (listing.getProperty(LinkedLines.class) instanceof OffsetsBag known) {
      return known;
    }
    OffsetsBag bag = new OffsetsBag(listing);
    listing.putProperty(LinkedLines.class, bag);
    return bag;
  }
}
