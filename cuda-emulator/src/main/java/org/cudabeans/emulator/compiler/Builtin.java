package org.cudabeans.emulator.compiler;

import org.cudabeans.emulator.isa.Effect;
import org.jspecify.annotations.Nullable;

/** The functions that PTX declares and the driver supplies. They are in {@code builtins.h}. */
enum Builtin {
  PRINT("vprintf", 2, Effect.MEMORY),
  ASSERT("__assertfail", 5, Effect.EXIT),
  MALLOC("malloc", 1, Effect.MEMORY),
  FREE("free", 1, Effect.MEMORY);

  final String symbol;
  final int arguments;
  final Effect effect;

  Builtin(String symbol, int arguments, Effect effect) {
    this.symbol = symbol;
    this.arguments = arguments;
    this.effect = effect;
  }

  static @Nullable Builtin named(String symbol) {
    for (Builtin builtin : values()) {
      if (builtin.symbol.equals(symbol)) {
        return builtin;
      }
    }
    return null;
  }
}
