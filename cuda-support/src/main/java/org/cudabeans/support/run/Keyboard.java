package org.cudabeans.support.run;

import java.awt.EventQueue;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.lang.reflect.InvocationTargetException;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.openide.windows.InputOutput;

/** Passes the lines typed into an Output tab to a program's terminal. */
final class Keyboard {
  private static final Logger LOG = Logger.getLogger(Keyboard.class.getName());
  private static final char CONTROL_D = 4;

  private final InputOutput io;
  private final Thread thread;

  Keyboard(InputOutput io, Writer terminal, Runnable onEnter) {
    this.io = io;
    Reader typed = io.getIn();
    thread = new Thread(() -> pass(typed, terminal, onEnter), "CUDA program input");
    thread.setDaemon(true);
    thread.start();
  }

  void disconnect() {
    thread.interrupt();
    io.setInputVisible(false);
  }

  private static void pass(Reader typed, Writer terminal, Runnable onEnter) {
    char[] buffer = new char[1024];
    try {
      while (!Thread.currentThread().isInterrupted()) {
        int count = typed.read(buffer);
        // The window hands a line over before it echoes it, and a quick answer would come first.
        EventQueue.invokeAndWait(onEnter);
        // Ctrl+D ends the reader once; as in a terminal, more may be typed after it.
        terminal.write(count < 0 ? String.valueOf(CONTROL_D) : new String(buffer, 0, count));
        terminal.flush();
      }
    } catch (IOException | InterruptedException | InvocationTargetException e) {
      LOG.log(Level.FINE, "The program ended", e);
    }
  }
}
