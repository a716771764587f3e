package org.cudabeans.toolchain.advice;

import java.nio.file.Path;
import org.cudabeans.toolchain.project.Setting;

/** A fix that the user can apply with one click. */
public sealed interface Remedy {
  /** Turn emu=1 on and run again. */
  record UseEmulator() implements Remedy {}

  /** Show the list of tool collections. */
  record OpenToolCollections() implements Remedy {}

  /** Store a project setting and build again; {@code label} says what that does. */
  record ChangeSetting(Setting setting, String value, String label) implements Remedy {}

  /** Let the user pick the folder that holds {@code header}, and add it to the includes. */
  record LocateHeader(String header) implements Remedy {}

  /** Give the file the extension .cu. */
  record RenameToCu(Path file) implements Remedy {}

  /** Offer a shell command to copy, since it needs an administrator. */
  record Command(String text) implements Remedy {}
}
