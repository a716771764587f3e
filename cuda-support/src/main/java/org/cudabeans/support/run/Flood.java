package org.cudabeans.support.run;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.cudabeans.toolchain.store.Folders;
import org.jspecify.annotations.Nullable;
import org.openide.util.NbBundle.Messages;
import org.openide.util.RequestProcessor;

/**
 * Keeps a process that prints without end from freezing the Output window, which measures every
 * line that it holds. Past a limit the output goes to a file, and the window gets only its latest
 * lines twice a second, so that progress, prompts and the end still show.
 */
final class Flood implements AutoCloseable {
  private static final int MAX_SHOWN_LINES = 50_000;
  private static final int MAX_SHOWN_CHARS = 4 << 20;
  private static final long MAX_FILE_CHARS = 1L << 30;
  private static final int MAX_FILES = 3;
  private static final int TAIL_LINES = 20;
  private static final int TAIL_CHARS = 2000;
  private static final int TAIL_MILLIS = 500;
  private static final RequestProcessor TAILS = new RequestProcessor(Flood.class);

  /** Called by one thread at a time. */
  interface Window {
    void show(String output);

    /** Ends any line that has begun, and says something on a line of its own. */
    void interrupt(String notice);
  }

  private final Window window;
  private final Path folder;
  private final StringBuilder tail = new StringBuilder();
  private final RequestProcessor.Task showing = TAILS.create(this::showTail);
  private @Nullable Writer file;
  private long chars;
  private long lines;
  private boolean skipped;

  /** The file is made in {@code folder} only if it is needed. */
  Flood(Window window, Path folder) {
    this.window = window;
    this.folder = folder;
  }

  synchronized void add(String output) throws IOException {
    if (file == null && (lines >= MAX_SHOWN_LINES || chars >= MAX_SHOWN_CHARS)) {
      file = openFile();
    }
    chars += output.length();
    if (file == null) {
      lines += output.chars().filter(character -> character == '\n').count();
      window.show(output);
      return;
    }
    if (chars <= MAX_FILE_CHARS) {
      file.write(output);
    }
    if (tail.isEmpty()) {
      showing.schedule(TAIL_MILLIS);
    }
    tail.append(output);
    trimTail();
  }

  @Messages({
    "# {0} - file",
    "Flooded=From here on only the latest lines are shown. The rest, up to 1 GB, is in {0}"
  })
  private Writer openFile() throws IOException {
    Path path = Files.createTempFile(Folders.create(folder), "output-", ".txt");
    Folders.keepNewest(folder, MAX_FILES);
    window.interrupt(Bundle.Flooded(path));
    return new BufferedWriter(
        new OutputStreamWriter(Files.newOutputStream(path), StandardCharsets.UTF_8));
  }

  private void trimTail() {
    int start = tail.length();
    for (int line = 0; line <= TAIL_LINES && start >= 0; line++) {
      start = tail.lastIndexOf("\n", start - 1);
    }
    int cut = Math.max(start + 1, tail.length() - TAIL_CHARS);
    tail.delete(0, cut);
    skipped |= cut > 0;
  }

  private synchronized void showTail() {
    if (skipped) {
      window.interrupt("...");
    }
    window.show(tail.toString());
    tail.setLength(0);
    skipped = false;
  }

  @Override
  public synchronized void close() throws IOException {
    showing.cancel();
    if (file != null) {
      showTail();
      file.close();
    }
  }
}
