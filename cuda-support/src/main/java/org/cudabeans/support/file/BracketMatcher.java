package org.cudabeans.support.file;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ToIntFunction;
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
    return span(this::origin);
  }

  @Override
  public int @Nullable [] findMatches() {
    return span(
        code -> {
          int origin = origin(code);
          return origin == Code.NONE ? Code.NONE : code.partner(origin);
        });
  }

  private int origin(Code code) {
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

  private int @Nullable [] span(ToIntFunction<Code> search) {
    AtomicInteger found = new AtomicInteger();
    context
        .getDocument()
        .render(() -> found.set(search.applyAsInt(Code.of(context.getDocument()))));
    return found.get() == Code.NONE ? null : new int[] {found.get(), found.get() + 1};
  }
}
