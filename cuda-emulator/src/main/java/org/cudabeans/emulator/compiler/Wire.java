package org.cudabeans.emulator.compiler;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import org.cudabeans.emulator.ptx.PtxException;

/** Strings as the runtime and the compiler exchange them; {@code contract.h} has the messages. */
final class Wire {
  private static final int MAX_BYTES = 512 << 20;

  private Wire() {}

  static void write(DataOutputStream out, byte[] bytes) throws IOException {
    out.writeLong(bytes.length);
    out.write(bytes);
  }

  /** Text is bytes throughout the compiler, so file names pass through whatever their encoding. */
  static byte[] bytesOf(String text) {
    return text.getBytes(StandardCharsets.ISO_8859_1);
  }

  /** Takes a whole message, so that the sender can finish even if the message is refused. */
  static DataInputStream message(DataInputStream in) throws IOException {
    return new DataInputStream(new ByteArrayInputStream(bytes(in)));
  }

  static String read(DataInputStream in) throws IOException {
    return new String(bytes(in), StandardCharsets.ISO_8859_1);
  }

  private static byte[] bytes(DataInputStream in) throws IOException {
    long length = in.readLong();
    if (length < 0 || length > MAX_BYTES) {
      in.skipNBytes(length);
      throw new PtxException("the PTX is larger than the limit of 512 MiB");
    }
    byte[] bytes = new byte[(int) length];
    in.readFully(bytes);
    return bytes;
  }
}
