package org.cudabeans.support.assist;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.swing.text.Document;
import javax.swing.text.JTextComponent;
import org.cudabeans.support.file.SourceFile;
import org.jspecify.annotations.Nullable;
import org.netbeans.api.editor.mimelookup.MimeRegistration;
import org.netbeans.api.editor.mimelookup.MimeRegistrations;
import org.netbeans.api.editor.settings.AttributesUtilities;
import org.netbeans.api.editor.settings.EditorStyleConstants;
import org.netbeans.spi.editor.highlighting.HighlightAttributeValue;
import org.netbeans.spi.editor.highlighting.HighlightsLayer;
import org.netbeans.spi.editor.highlighting.HighlightsLayerFactory;
import org.netbeans.spi.editor.highlighting.ZOrder;
import org.netbeans.spi.editor.highlighting.support.PositionsBag;

/**
 * The declaration and documentation of the name under the mouse. The LSP client has no hover, so
 * this is the tool tip of an invisible highlight, which those of errors and debuggers cover.
 */
@MimeRegistrations({
  @MimeRegistration(mimeType = SourceFile.CUDA, service = HighlightsLayerFactory.class),
  @MimeRegistration(mimeType = SourceFile.CPP, service = HighlightsLayerFactory.class)
})
public final class HoverHelp implements HighlightsLayerFactory, HighlightAttributeValue<String> {
  /** The CUDA runtime's comments run to pages. */
  private static final int MAX_LINES = 12;

  private static final Pattern REPEATS_DECLARATION =
      Pattern.compile("(function|variable|param|field|macro) \\S+$|→ |Parameters:$|- ");
  private static final int MAX_LINE_LENGTH = 400;
  private static final int WRAP_LENGTH = 90;

  @Override
  public HighlightsLayer[] createLayers(Context context) {
    Document document = context.getDocument();
    PositionsBag everywhere = new PositionsBag(document);
    everywhere.addHighlight(
        document.getStartPosition(),
        document.getEndPosition(),
        AttributesUtilities.createImmutable(EditorStyleConstants.Tooltip, this));
    return new HighlightsLayer[] {
      HighlightsLayer.create(HoverHelp.class.getName(), ZOrder.BOTTOM_RACK, true, everywhere)
    };
  }

  /** NetBeans calls this in the background. */
  @Override
  public @Nullable String getValue(
      JTextComponent editor, Document document, Object key, int start, int end) {
    return Question.ask("textDocument/hover", document, start)
        .flatMap(Question::await)
        .map(hover -> html(hover.getAsJsonObject("contents").get("value").getAsString()))
        .orElse(null);
  }

  /** clangd ends with the declaration, which is what a reader wants first. */
  private static String html(String text) {
    int split = text.lastIndexOf("\n\n");
    Stream<String> declaration = text.substring(split + 1).strip().lines();
    Stream<String> details =
        text.substring(0, split + 1)
            .lines()
            .filter(line -> !line.isBlank() && !REPEATS_DECLARATION.matcher(line).lookingAt());
    return "<html><pre>" + html(declaration) + "</pre>" + html(details);
  }

  private static String html(Stream<String> text) {
    List<String> lines = text.toList();
    return lines.stream()
            .limit(MAX_LINES)
            .map(HoverHelp::wrapped)
            .collect(Collectors.joining("<br>"))
        + (lines.size() > MAX_LINES ? "<br>…" : "");
  }

  private static String wrapped(String line) {
    String kept = line.length() > MAX_LINE_LENGTH ? line.substring(0, MAX_LINE_LENGTH) + "…" : line;
    return Html.escape(kept).replaceAll("(.{" + WRAP_LENGTH + "}\\S*) ", "$1<br>");
  }
}
