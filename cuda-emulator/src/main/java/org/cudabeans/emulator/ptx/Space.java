package org.cudabeans.emulator.ptx;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** PTX's state spaces. */
public enum Space {
  REG,
  PARAM,
  LOCAL,
  SHARED,
  CONST,
  GLOBAL,
  TEX;

  private final String text = name().toLowerCase(Locale.ROOT);

  static @Nullable Space named(String name) {
    for (Space space : values()) {
      if (space.text.equals(name)) {
        return space;
      }
    }
    return null;
  }

  @Override
  public String toString() {
    return text;
  }
}
