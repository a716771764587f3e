package org.cudabeans.toolchain.store;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;

/** Writes files so that a reader, or a kill half way, sees the old content or the new. */
public final class AtomicFiles {
  private AtomicFiles() {}

  /** Leaves the file, and its time, alone if it already holds {@code text}. */
  public static void write(Path file, String text) throws IOException {
    write(file, text.getBytes(StandardCharsets.UTF_8));
  }

  public static void write(Path file, byte[] content) throws IOException {
    write(file, content, Files.isExecutable(file));
  }

  public static void writeScript(Path file, String text) throws IOException {
    write(file, text.getBytes(StandardCharsets.UTF_8), true);
  }

  private static void write(Path file, byte[] content, boolean executable) throws IOException {
    boolean exists = Files.isRegularFile(file);
    if (exists && Arrays.equals(Files.readAllBytes(file), content)) {
      return;
    }
    // A settings file may be a link into the user's dotfiles.
    Path target = exists ? file.toRealPath() : file;
    Folders.create(Folders.parent(target));
    Path draft = draftFor(target);
    try {
      Files.write(draft, content, StandardOpenOption.CREATE_NEW);
      if (executable && !draft.toFile().setExecutable(true)) {
        throw new AccessDeniedException(draft.toString());
      }
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** An unused hidden name beside {@code file}, to fill and then move over it. */
  public static Path draftFor(Path file) {
    return file.resolveSibling(
        ".draft-" + ProcessHandle.current().pid() + "-" + Long.toHexString(System.nanoTime()));
  }
}
