package org.cudabeans.support.run;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.cudabeans.toolchain.diagnostics.Diagnostic;
import org.jspecify.annotations.Nullable;
import org.openide.windows.IOColorLines;
import org.openide.windows.IOColors;
import org.openide.windows.IOColors.OutputType;
import org.openide.windows.InputOutput;
import org.openide.windows.OutputEvent;
import org.openide.windows.OutputListener;

/** What one job writes into the Output window. Used by one thread at a time. */
final class Console {
  private static final long PROMPT_INTERVAL_NANOS = Duration.ofMillis(50).toNanos();

  private final InputOutput io;
  private long promptShownAt = System.nanoTime() - PROMPT_INTERVAL_NANOS;
  private volatile boolean atLineStart = true;

  Console(InputOutput io) {
    this.io = io;
  }

  void notice(String text) {
    printLine(text, OutputType.LOG_DEBUG, null);
    io.getOut().flush();
  }

  void success(String text) {
    printLine(text, OutputType.LOG_SUCCESS, null);
  }

  void failure(String text) {
    printLine(text, OutputType.LOG_FAILURE, null);
  }

  void link(String text, Runnable onClick) {
    printLine(text, OutputType.HYPERLINK, onClick);
  }

  /**
   * Shows a piece of a process's output at once. A whole line that names a place in a source, which
   * may be relative to {@code folder}, becomes a link to it.
   */
  void print(String output, Path folder) {
    int start = 0;
    for (int end = output.indexOf('\n'); end >= 0; end = output.indexOf('\n', start)) {
      String line = output.substring(start, end);
      Optional<Diagnostic> diagnostic = atLineStart ? Diagnostic.parse(line) : Optional.empty();
      if (diagnostic.isPresent()) {
        boolean error = diagnostic.get().severity().equals("error");
        printLine(
            line,
            error ? OutputType.HYPERLINK_IMPORTANT : OutputType.HYPERLINK,
            new SourceLink(folder, diagnostic.get()));
      } else {
        io.getOut().write(line + "\n");
      }
      atLineStart = true;
      start = end + 1;
    }
    if (start < output.length()) {
      io.getOut().write(output.substring(start));
      atLineStart = false;
      showPrompt();
    }
  }

  /** The window repaints five times a second by itself, and cannot keep up with every write. */
  private void showPrompt() {
    long now = System.nanoTime();
    if (now - promptShownAt >= PROMPT_INTERVAL_NANOS) {
      promptShownAt = now;
      io.getOut().flush();
    }
  }

  Keyboard connectKeyboard(Writer terminal) {
    // The Output window ends the line itself when the user presses Enter.
    return new Keyboard(io, terminal, () -> atLineStart = true);
  }

  private void printLine(String text, OutputType type, @Nullable Runnable onClick) {
    if (!atLineStart) {
      io.getOut().write("\n");
      atLineStart = true;
    }
    try {
      IOColorLines.println(
          io,
          text,
          onClick == null ? null : new Click(onClick),
          type == OutputType.HYPERLINK_IMPORTANT,
          IOColors.getColor(io, type));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private record Click(Runnable effect) implements OutputListener {
    @Override
    public void outputLineAction(OutputEvent event) {
      effect.run();
    }

    @Override
    public void outputLineSelected(OutputEvent event) {}

    @Override
    public void outputLineCleared(OutputEvent event) {}
  }
}
