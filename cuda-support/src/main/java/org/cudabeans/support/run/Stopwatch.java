package org.cudabeans.support.run;

import java.util.function.Supplier;

/** Times a phase. */
final class Stopwatch {
  private long start = System.nanoTime();

  double seconds() {
    return (System.nanoTime() - start) / 1e9;
  }

  /** Leaves out the time that the user takes to answer a question. */
  <T> T without(Supplier<T> question) {
    long asked = System.nanoTime();
    try {
      return question.get();
    } finally {
      start += System.nanoTime() - asked;
    }
  }
}
