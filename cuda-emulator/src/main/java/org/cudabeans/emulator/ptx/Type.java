package org.cudabeans.emulator.ptx;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** PTX's types. Each has a C type of the same name in the device headers. */
public enum Type {
  PRED(1),
  B8(1),
  B16(2),
  B32(4),
  B64(8),
  B128(16),
  U8(1),
  U16(2),
  U32(4),
  U64(8),
  S8(1),
  S16(2),
  S32(4),
  S64(8),
  F16(2),
  F16X2(4),
  BF16(2),
  BF16X2(4),
  TF32(4),
  E4M3X2(2),
  E5M2X2(2),
  F32(4),
  F64(8),
  TEXREF(8),
  SAMPLERREF(8),
  SURFREF(8);

  private static final Map<String, Type> BY_NAME = new HashMap<>();

  static {
    for (Type type : values()) {
      BY_NAME.put(type.text, type);
    }
  }

  private final int bytes;
  private final String text = name().toLowerCase(Locale.ROOT);

  Type(int bytes) {
    this.bytes = bytes;
  }

  public static @Nullable Type named(String name) {
    return BY_NAME.get(name);
  }

  public int bytes() {
    return bytes;
  }

  /** Whether C holds it as a floating-point number. The narrower formats are held as bits. */
  public boolean isFloat() {
    return this == F32 || this == F64;
  }

  /** The unsigned integer type of the same size. */
  public Type unsigned() {
    return this == B128 ? this : valueOf("U" + bytes * 8);
  }

  /** The integer type of the same kind and twice the size. */
  public Type doubled() {
    return valueOf(name().substring(0, 1) + bytes * 16);
  }

  @Override
  public String toString() {
    return text;
  }
}
