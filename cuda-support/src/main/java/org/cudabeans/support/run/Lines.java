package org.cudabeans.support.run;

/** Cuts a process's output, which arrives in arbitrary pieces, into lines of a bounded length. */
final class Lines {
  /** The Output window cuts off longer lines, and freezes on very long ones. */
  static final int MAX_LENGTH = 4000;

  interface Receiver {
    /** A line has ended, and its first {@code shown} characters have been passed on before. */
    void line(String text, int shown);

    /** More of a line that has not ended. A carriage return in front overwrites the line. */
    void part(String text);
  }

  private final Receiver receiver;
  private final StringBuilder line = new StringBuilder();
  private int shown;
  private boolean afterReturn;

  Lines(Receiver receiver) {
    this.receiver = receiver;
  }

  void add(char[] piece, int count) {
    for (int i = 0; i < count; i++) {
      char next = piece[i];
      if (next == '\n') {
        endLine();
      } else if (next != '\r') {
        append(next);
      }
      afterReturn = next == '\r';
    }
  }

  /** Passes on a line that has begun, such as a prompt. */
  void flush() {
    if (shown < line.length()) {
      receiver.part(line.substring(shown));
      shown = line.length();
    }
  }

  void finish() {
    if (!line.isEmpty()) {
      endLine();
    }
  }

  private void append(char next) {
    if (afterReturn) {
      // As a progress bar does. What has not been shown need not be.
      boolean visible = shown > 0 || (!line.isEmpty() && line.charAt(0) == '\r');
      line.setLength(0);
      line.append(visible ? "\r" : "");
      shown = 0;
    } else if (line.length() >= MAX_LENGTH && !Character.isLowSurrogate(next)) {
      endLine();
    }
    line.append(next);
  }

  private void endLine() {
    receiver.line(line.toString(), shown);
    line.setLength(0);
    shown = 0;
  }
}
