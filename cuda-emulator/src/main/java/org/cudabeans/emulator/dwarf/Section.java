package org.cudabeans.emulator.dwarf;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The bytes of one of a PTX module's debug sections, some of which stand for symbols. */
public final class Section {
  private static final Pattern DATA = Pattern.compile("(?m)^\\s*\\.b(8|16|32|64)\\s+([^/\n]+)");

  /** A number, or a symbol's address plus that. */
  public record Word(@Nullable String symbol, long number) {}

  private final ByteBuffer bytes;
  private final Map<Integer, String> symbols;

  private Section(ByteBuffer bytes, Map<Integer, String> symbols) {
    this.bytes = bytes.order(ByteOrder.LITTLE_ENDIAN);
    this.symbols = symbols;
  }

  /** It is empty if the module has none of that name. */
  public static Section in(String ptx, String name) {
    Matcher start =
        Pattern.compile("\\.section\\s+" + Pattern.quote(name) + "\\s*\\{").matcher(ptx);
    String text = start.find() ? ptx.substring(start.end(), ptx.indexOf('}', start.end())) : "";
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Map<Integer, String> symbols = new HashMap<>();
    for (Matcher data = DATA.matcher(text); data.find(); ) {
      for (String item : data.group(2).split(",", -1)) {
        String[] parts = item.strip().split("\\+", -1);
        boolean numeric = Character.isDigit(parts[0].charAt(0)) || parts[0].charAt(0) == '-';
        if (!numeric) {
          symbols.put(bytes.size(), parts[0]);
        }
        long number = numeric || parts.length > 1 ? Long.decode(parts[parts.length - 1]) : 0;
        for (int bit = 0; bit < Integer.parseInt(data.group(1)); bit += Byte.SIZE) {
          bytes.write((int) (number >> bit));
        }
      }
    }
    return new Section(ByteBuffer.wrap(bytes.toByteArray()), symbols);
  }

  /** Another reader of the same bytes. */
  public Section from(int offset) {
    return new Section(bytes.duplicate().position(offset), symbols);
  }

  /** Skips so many bytes, and gives a reader of just those. */
  public Section take(int count) {
    Section part = new Section(bytes.duplicate().limit(position() + count), symbols);
    bytes.position(position() + count);
    return part;
  }

  public int position() {
    return bytes.position();
  }

  public boolean hasMore() {
    return bytes.hasRemaining();
  }

  public Word word(int size) {
    String symbol = symbols.get(position());
    long number = 0;
    for (int i = 0; i < size; i++) {
      number |= (long) nextByte() << (Byte.SIZE * i);
    }
    return new Word(symbol, number);
  }

  public int nextByte() {
    return Byte.toUnsignedInt(bytes.get());
  }

  public long unsigned() {
    return variableLength(false);
  }

  public long signed() {
    return variableLength(true);
  }

  private long variableLength(boolean signed) {
    long number = 0;
    for (int shift = 0; ; shift += 7) {
      int part = nextByte();
      number |= (part & 0x7fL) << shift;
      if (part < 0x80) {
        return signed && part >= 0x40 && shift < Long.SIZE - 7
            ? number | (-1L << (shift + 7))
            : number;
      }
    }
  }

  /** Each character is one byte. */
  public String string() {
    StringBuilder text = new StringBuilder();
    for (int next = nextByte(); next != 0; next = nextByte()) {
      text.append((char) next);
    }
    return text.toString();
  }
}
