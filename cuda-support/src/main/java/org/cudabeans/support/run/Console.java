package org.cudabeans.support.run;

import java.awt.AWTEvent;
import java.awt.EventQueue;
import java.awt.event.KeyEvent;
import java.awt.event.MouseEvent;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.time.Duration;
import javax.swing.text.JTextComponent;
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

  private boolean sourceLinks;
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

  void advice(String text) {
    printLine(text, OutputType.LOG_WARNING, null);
  }

  /** A link that changes something, and so is not followed by Next Error as others are. */
  void action(String text, Runnable effect) {
    printLine(
        text,
        OutputType.HYPERLINK,
        () -> {
          if (isDeliberate(EventQueue.getCurrentEvent())) {
            effect.run();
          }
        });
  }

  private static boolean isDeliberate(@Nullable AWTEvent event) {
    return event != null
        && event.getSource() instanceof JTextComponent
        && (event instanceof MouseEvent
            || (event instanceof KeyEvent key && key.getKeyCode() == KeyEvent.VK_ENTER));
  }

  /** A whole line that leads to a place in a source. */
  void link(String text, Diagnostic place) {
    sourceLinks = true;
    boolean error = place.severity().equals("error");
    printLine(
        text, error ? OutputType.HYPERLINK_IMPORTANT : OutputType.HYPERLINK, new SourceLink(place));
  }

  boolean hasSourceLinks() {
    return sourceLinks;
  }

  /** Shows a piece of a process's output as it is. */
  void print(String output) {
    if (output.isEmpty()) {
      return;
    }
    io.getOut().write(output);
    atLineStart = output.endsWith("\n");
    if (!atLineStart) {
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
