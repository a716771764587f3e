package org.cudabeans.emulator.runtime;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;

/** The text files that are shipped in this module's jar. */
public final class ModuleResources {
  private ModuleResources() {}

  /** Reads a file by its path under the module's root package. */
  public static String read(String path) {
    try (InputStream in =
        ModuleResources.class.getResourceAsStream("/org/cudabeans/emulator/" + path)) {
      if (in == null) {
        throw new IOException(path + " is missing from the emulator's jar");
      }
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Changes with the sources of this module, so that no kernel outlives its compiler. */
  public static String buildStamp() {
    return read("build-stamp.txt").strip();
  }

  /** Changes with the contract between the runtime and the compiler. */
  public static int contractVersion() {
    return read("native/device/contract.h").hashCode();
  }
}
