package org.cudabeans.toolchain.advice;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.project.Setting;
import org.cudabeans.toolchain.store.AtomicFiles;

/** A fix that the user can apply with one click. */
public sealed interface Remedy {
  /** Turn emu=1 on and run again. */
  record UseEmulator() implements Remedy {}

  /** Show the list of tool collections. */
  record OpenToolCollections() implements Remedy {}

  /** Show the hosts' settings. */
  record OpenHosts() implements Remedy {}

  /** Store a project setting and build again; {@code label} says what that does. */
  record ChangeSetting(Setting setting, String value, String label) implements Remedy {}

  /** Let the user pick the folder that holds {@code header}, and add it to the includes. */
  record LocateHeader(String header) implements Remedy {}

  /** Give the file the extension .cu. */
  record RenameToCu(Path file) implements Remedy {}

  /** Replace {@code old} wherever it stands in a file; {@code line} is where to show it. */
  record ReplaceText(Path file, int line, String old, String replacement) implements Remedy {
    /** Leaves every other byte as it is. Both texts are ASCII. */
    public void apply() throws CudaException {
      try {
        String text = Files.readString(file, StandardCharsets.ISO_8859_1);
        AtomicFiles.write(
            file, text.replace(old, replacement).getBytes(StandardCharsets.ISO_8859_1));
      } catch (IOException e) {
        throw new CudaException("Cannot edit " + file, e);
      }
    }
  }

  /** Offer a shell command to copy, since it needs an administrator. */
  record Command(String text) implements Remedy {}
}
