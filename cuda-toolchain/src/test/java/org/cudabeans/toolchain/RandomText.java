package org.cudabeans.toolchain;

import java.util.Random;

/** Short strings full of what parsers and quoting get wrong. */
public final class RandomText {
  private static final String ALPHABET = "ab0 \t\n'\"\\$`(){}[]*?~#!&|;<>=:,%-.ü世";

  private RandomText() {}

  public static String next(Random random) {
    StringBuilder text = new StringBuilder();
    for (int left = random.nextInt(12); left > 0; left--) {
      text.append(ALPHABET.charAt(random.nextInt(ALPHABET.length())));
    }
    return text.toString();
  }
}
