package org.cudabeans.toolchain.advice;

import java.util.Optional;

/**
 * The explanation of a failure that appeared in a build's or a program's output.
 *
 * @param remedy what a link beside the text can do about it
 */
public record Advice(String text, Optional<Remedy> remedy) {
  static Advice of(String text) {
    return new Advice(text, Optional.empty());
  }

  static Advice of(String text, Remedy remedy) {
    return new Advice(text, Optional.of(remedy));
  }
}
