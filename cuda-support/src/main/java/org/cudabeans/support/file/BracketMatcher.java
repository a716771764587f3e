package org.cudabeans.support.file;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import javax.swing.text.Document;
import org.jspecify.annotations.Nullable;
import org.netbeans.api.editor.mimelookup.MimeRegistration;
import org.netbeans.api.editor.mimelookup.MimeRegistrations;
import org.netbeans.spi.editor.bracesmatching.BracesMatcher;
import org.netbeans.spi.editor.bracesmatching.BracesMatcherFactory;
import org.netbeans.spi.editor.bracesmatching.MatcherContext;

/** Pairs brackets. NetBeans' default would count those in comments and literals too. */
public final class BracketMatcher implements BracesMatcher {
  private static final String BRACKETS = Code.OPENERS + Code.CLOSERS;

  private final MatcherContext context;
  private int origin = Code.NONE;

  private BracketMatcher(MatcherContext context) {
    this.context = context;
  }

  @MimeRegistrations({
    @MimeRegistration(
        mimeType = SourceFile.CUDA,
        service = BracesMatcherFactory.class,
        position = 10),
    @MimeRegistration(
        mimeType = SourceFile.CPP,
        service = BracesMatcherFactory.class,
        position = 10)
  })
  public static BracesMatcherFactory factory() {
    return BracketMatcher::new;
  }

  @Override
  public int @Nullable [] findOrigin() {
    origin = read(this::nearestBracket);
    return span(origin);
  }

  /** Locks for one token at a time: lexing up to a far partner would else hold up typing. */
  @Override
  public int @Nullable [] findMatches() {
    String text = read(code -> code.text().toString());
    Code snapshot =
        new Code(
            text,
            offset ->
                MatcherContext.isTaskCanceled()
                    ? Code.Kind.COMMENT
                    : read(code -> code.kind(offset)));
    return snapshot.has(origin, BRACKETS) ? span(snapshot.partner(origin)) : null;
  }

  private int nearestBracket(Code code) {
    boolean backward = context.isSearchingBackward();
    int reach = Math.abs(context.getLimitOffset() - context.getSearchOffset());
    for (int distance = 0; distance < reach; distance++) {
      int at = context.getSearchOffset() + (backward ? -1 - distance : distance);
      if (code.has(at, BRACKETS)) {
        return at;
      }
    }
    return Code.NONE;
  }

  private <T> T read(Function<Code, T> question) {
    List<T> answer = new ArrayList<>();
    Document document = context.getDocument();
    document.render(() -> answer.add(question.apply(Code.of(document))));
    return answer.get(0);
  }

  private static int @Nullable [] span(int offset) {
    return offset == Code.NONE ? null : new int[] {offset, offset + 1};
  }
}
