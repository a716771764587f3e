package org.cudabeans.support.run;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.cudabeans.toolchain.diagnostics.BuildOutput;
import org.cudabeans.toolchain.diagnostics.Diagnostic;

/** Copies one process's output to a console, with links on the lines that name a place. */
final class Transcript implements Lines.Receiver, Flood.Window {
  /** A link costs heap and a look at the disk, and a program may print messages endlessly. */
  private static final int MAX_MESSAGES = 10_000;

  enum Writer {
    /** Its lines are shown whole and demangled. */
    TOOL,
    /** Its output is shown unchanged and at once. */
    PROGRAM
  }

  private final List<Diagnostic> diagnostics = new ArrayList<>();
  private final StringBuilder plain = new StringBuilder();
  private final Lines lines = new Lines(this);
  private final Writer writer;
  private final Console console;
  private final BuildOutput messages;
  private final Annotator annotator;
  private int messageCount;
  private boolean empty = true;

  interface Annotator {
    /** What to write after a line, if anything. */
    Optional<Runnable> after(String line);
  }

  Transcript(Writer writer, Console console, BuildOutput messages, Annotator annotator) {
    this.writer = writer;
    this.console = console;
    this.messages = messages;
    this.annotator = annotator;
  }

  /** Blocks until the output ends. What is too much for the window goes to {@code overflow}. */
  void copy(Reader output, Path overflow) throws IOException {
    char[] buffer = new char[8192];
    try (Flood flood = new Flood(this, overflow)) {
      for (int count = output.read(buffer); count >= 0; count = output.read(buffer)) {
        empty = false;
        flood.add(new String(buffer, 0, count));
      }
    }
    if (writer == Writer.TOOL) {
      lines.finish();
      showPlain();
    }
  }

  @Override
  public void show(String output) {
    lines.add(output.toCharArray(), output.length());
    if (writer == Writer.PROGRAM) {
      lines.flush();
    }
    showPlain();
  }

  @Override
  public void interrupt(String notice) {
    lines.finish();
    showPlain();
    console.notice(notice);
  }

  boolean isEmpty() {
    return empty;
  }

  List<Diagnostic> diagnostics() {
    return diagnostics;
  }

  @Override
  public void part(String text) {
    plain.append(text);
  }

  @Override
  public void line(String text, int shown) {
    BuildOutput.Line read = shown == 0 ? read(text) : plainLine(text.substring(shown));
    if (read.diagnostic().isPresent()) {
      showPlain();
      console.link(read.text(), read.diagnostic().get());
      diagnostics.add(read.diagnostic().get());
    } else {
      plain.append(read.text()).append('\n');
    }
    Optional<Runnable> annotation = annotator.after(text);
    if (annotation.isPresent()) {
      showPlain();
      annotation.get().run();
    }
  }

  private BuildOutput.Line read(String text) {
    if (diagnostics.size() >= MAX_MESSAGES || messageCount >= MAX_MESSAGES) {
      return plainLine(text);
    }
    if (writer == Writer.TOOL) {
      return messages.read(text);
    }
    if (!text.contains(": ") || Diagnostic.parse(text).isEmpty()) {
      return plainLine(text);
    }
    messageCount++;
    return new BuildOutput.Line(text, messages.read(text).diagnostic());
  }

  private static BuildOutput.Line plainLine(String text) {
    return new BuildOutput.Line(text, Optional.empty());
  }

  /** Many lines in one write, since each write has its price. */
  private void showPlain() {
    console.print(plain.toString());
    plain.setLength(0);
  }
}
