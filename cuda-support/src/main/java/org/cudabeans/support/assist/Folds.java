package org.cudabeans.support.assist;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Bounds a file's folds. When a key overtakes their answer, NetBeans makes every later fold anew on
 * the event thread, and with many thousands typing stutters.
 */
final class Folds {
  static final int MAX_FOLDS = 3_000;

  record Fold(
      int startLine,
      @Nullable Integer startCharacter,
      int endLine,
      @Nullable Integer endCharacter,
      @Nullable String kind) {}

  private Folds() {}

  static List<Fold> longest(Message answer) {
    return answer.result(Fold[].class).stream()
        .flatMap(Arrays::stream)
        .sorted(Comparator.comparingInt(fold -> fold.startLine - fold.endLine))
        .limit(MAX_FOLDS)
        .toList();
  }
}
