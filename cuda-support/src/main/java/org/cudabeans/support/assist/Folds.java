package org.cudabeans.support.assist;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fits clangd's folds to NetBeans. */
final class Folds {
  /**
   * When a key overtakes their answer, NetBeans makes every later fold anew on the event thread,
   * and with many thousands typing stutters.
   */
  static final int MAX_FOLDS = 3_000;

  record Fold(
      int startLine,
      @Nullable Integer startCharacter,
      int endLine,
      @Nullable Integer endCharacter,
      @Nullable String kind) {}

  private Folds() {}

  static List<Fold> of(Message answer, String text) {
    List<String> lines = text.lines().toList();
    return answer.result(Fold[].class).stream()
        .flatMap(Arrays::stream)
        .sorted(Comparator.comparingInt(fold -> fold.startLine - fold.endLine))
        .limit(MAX_FOLDS)
        .map(fold -> opensWithBrace(fold, lines) ? withBraces(fold) : fold)
        .toList();
  }

  private static boolean opensWithBrace(Fold fold, List<String> lines) {
    return fold.startLine < lines.size()
        && lines.get(fold.startLine).startsWith("{", column(fold.startCharacter) - 1);
  }

  /** NetBeans draws a folded block as "{...}", braces included. */
  private static Fold withBraces(Fold fold) {
    return new Fold(
        fold.startLine,
        column(fold.startCharacter) - 1,
        fold.endLine,
        column(fold.endCharacter) + 1,
        fold.kind);
  }

  /** clangd leaves out a zero. */
  private static int column(@Nullable Integer character) {
    return character == null ? 0 : character;
  }
}
