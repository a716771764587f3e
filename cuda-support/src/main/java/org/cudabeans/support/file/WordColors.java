package org.cudabeans.support.file;

import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javax.swing.text.AttributeSet;
import javax.swing.text.Document;
import javax.swing.text.SimpleAttributeSet;
import org.netbeans.api.editor.mimelookup.MimeLookup;
import org.netbeans.api.editor.mimelookup.MimeRegistration;
import org.netbeans.api.editor.settings.FontColorSettings;
import org.netbeans.api.lexer.TokenHierarchy;
import org.netbeans.api.lexer.TokenSequence;
import org.netbeans.lib.editor.util.swing.DocumentUtilities;
import org.netbeans.spi.editor.highlighting.HighlightsLayer;
import org.netbeans.spi.editor.highlighting.HighlightsLayerFactory;
import org.netbeans.spi.editor.highlighting.HighlightsSequence;
import org.netbeans.spi.editor.highlighting.ZOrder;
import org.netbeans.spi.editor.highlighting.support.AbstractHighlightsContainer;

/**
 * Colours the {@link Words} of the lines that are shown. It announces no changes: NetBeans asks
 * again whenever tokens change, and makes a new one when the colours do.
 */
public final class WordColors extends AbstractHighlightsContainer {
  private static final int ABOVE_TOKENS = 10;

  private final Document document;
  private final Dialect dialect;
  private final Map<Dialect.Meaning, AttributeSet> colors = new EnumMap<>(Dialect.Meaning.class);

  private WordColors(HighlightsLayerFactory.Context context, Dialect dialect) {
    this.dialect = dialect;
    document = context.getDocument();
    // The preview in the options has a type of its own, with the colours being tried.
    FontColorSettings settings =
        MimeLookup.getLookup(DocumentUtilities.getMimeType(context.getComponent()))
            .lookup(FontColorSettings.class);
    for (Dialect.Meaning meaning : Dialect.Meaning.values()) {
      AttributeSet color = settings.getTokenFontColors(meaning.name().toLowerCase(Locale.ROOT));
      colors.put(meaning, Objects.requireNonNullElse(color, SimpleAttributeSet.EMPTY));
    }
  }

  @MimeRegistration(mimeType = SourceFile.CUDA, service = HighlightsLayerFactory.class)
  public static HighlightsLayerFactory cuda() {
    return context -> layers(new WordColors(context, Dialect.CUDA));
  }

  @MimeRegistration(mimeType = SourceFile.CPP, service = HighlightsLayerFactory.class)
  public static HighlightsLayerFactory cpp() {
    return context -> layers(new WordColors(context, Dialect.CPP));
  }

  private static HighlightsLayer[] layers(WordColors colors) {
    ZOrder order = ZOrder.SYNTAX_RACK.forPosition(ABOVE_TOKENS);
    return new HighlightsLayer[] {
      HighlightsLayer.create(WordColors.class.getName(), order, false, colors)
    };
  }

  @Override
  public HighlightsSequence getHighlights(int start, int end) {
    TokenSequence<?> tokens = TokenHierarchy.get(document).tokenSequence();
    return tokens == null
        ? HighlightsSequence.EMPTY
        : new Colored(new Words(tokens, dialect, start, end));
  }

  private final class Colored implements HighlightsSequence {
    private final Words words;
    private Optional<Words.Word> word = Optional.empty();

    Colored(Words words) {
      this.words = words;
    }

    @Override
    public boolean moveNext() {
      word = words.next();
      return word.isPresent();
    }

    @Override
    public int getStartOffset() {
      return word.orElseThrow().start();
    }

    @Override
    public int getEndOffset() {
      return word.orElseThrow().end();
    }

    @Override
    public AttributeSet getAttributes() {
      return colors.getOrDefault(word.orElseThrow().meaning(), SimpleAttributeSet.EMPTY);
    }
  }
}
