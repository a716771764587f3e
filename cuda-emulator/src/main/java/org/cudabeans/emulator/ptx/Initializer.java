package org.cudabeans.emulator.ptx;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;

/** A variable's first bytes; the rest are zero. Addresses are filled in when it is loaded. */
public final class Initializer {
  /** Says that {@code bytes} bytes at {@code offset} hold {@code (symbol + addend) >> shift}. */
  public record Relocation(int offset, int bytes, String symbol, long addend, int shift) {}

  private final ByteArrayOutputStream data = new ByteArrayOutputStream();
  private final List<Relocation> relocations = new ArrayList<>();

  Initializer() {}

  public byte[] data() {
    return data.toByteArray();
  }

  public List<Relocation> relocations() {
    return relocations;
  }

  int size() {
    return data.size();
  }

  void addNumber(long bits, int bytes) {
    for (int i = 0; i < bytes; i++) {
      data.write(i < Long.BYTES ? (int) (bits >>> (8 * i)) : 0);
    }
  }

  void addAddress(Operand.Name symbol, int bytes, int shift) {
    relocations.add(
        new Relocation(size(), Math.min(bytes, Long.BYTES), symbol.text(), symbol.offset(), shift));
    addNumber(0, bytes);
  }
}
