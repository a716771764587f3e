package org.cudabeans.application.harness;

import java.awt.AWTEvent;
import java.awt.AWTException;
import java.awt.Component;
import java.awt.EventQueue;
import java.awt.KeyboardFocusManager;
import java.awt.Rectangle;
import java.awt.Robot;
import java.awt.Toolkit;
import java.awt.Window;
import java.awt.event.ComponentEvent;
import java.awt.event.InputEvent;
import java.awt.event.KeyEvent;
import java.awt.event.WindowEvent;
import java.io.File;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.swing.JRootPane;
import javax.swing.KeyStroke;

/**
 * The test's eyes and hands inside the IDE. AWT loads it as it would a screen reader, so the IDE
 * under test is exactly the one that ships. Keys and clicks go through the X server.
 */
public final class Driver {
  static final String SOCKET_PROPERTY = "cudabeans.driver";
  private static final int NUDGE_PIXELS = 6;

  private final AtomicInteger waitCursors = new AtomicInteger();
  private volatile Instant opening;

  public Driver() {
    Thread thread = new Thread(this::serve, "UI test driver");
    thread.setDaemon(true);
    thread.start();
  }

  private void serve() {
    Toolkit.getDefaultToolkit()
        .addAWTEventListener(
            this::notice, AWTEvent.WINDOW_EVENT_MASK | AWTEvent.COMPONENT_EVENT_MASK);
    try (SocketChannel socket =
        SocketChannel.open(UnixDomainSocketAddress.of(System.getProperty(SOCKET_PROPERTY)))) {
      ObjectOutputStream out = new ObjectOutputStream(Channels.newOutputStream(socket));
      ObjectInputStream in = new ObjectInputStream(Channels.newInputStream(socket));
      while (true) {
        out.writeObject(answerOrFailure((Request) in.readObject()));
        out.reset();
        out.flush();
      }
    } catch (IOException | ClassNotFoundException testIsGone) {
      Runtime.getRuntime().halt(1);
    }
  }

  private void notice(AWTEvent event) {
    if (event.getSource() instanceof Component source) {
      if (event.getID() == WindowEvent.WINDOW_OPENED && "NbMainWindow".equals(source.getName())) {
        opening = Instant.now();
      } else if (event.getID() == ComponentEvent.COMPONENT_SHOWN
          && source.getParent() instanceof JRootPane window
          && source.equals(window.getGlassPane())) {
        waitCursors.incrementAndGet();
      }
    }
  }

  private Object answerOrFailure(Request request) {
    try {
      return answer(request);
    } catch (Exception e) {
      return e;
    }
  }

  private Object answer(Request request) throws Exception {
    if (request instanceof Request.Look) {
      return onEventThread(Screen::widgets);
    } else if (request instanceof Request.Reveal reveal) {
      return onEventThread(() -> Screen.reveal(reveal.widget(), reveal.text()));
    } else if (request instanceof Request.Opening) {
      return opening;
    } else if (request instanceof Request.WaitCursors) {
      return onEventThread(waitCursors::get);
    } else if (request instanceof Request.LongestPause) {
      return Heartbeat.longestPause();
    } else if (request instanceof Request.Press press) {
      press(KeyStroke.getKeyStroke(press.keyStroke()), press.awaited());
    } else if (request instanceof Request.Type type) {
      for (char character : type.text().toCharArray()) {
        onEventThread(() -> type(character));
      }
    } else if (request instanceof Request.Click click) {
      click(click);
    } else if (request instanceof Request.Photograph photograph) {
      photograph(new File(photograph.file()));
    }
    return true;
  }

  private static void press(KeyStroke stroke, boolean awaited) throws AWTException {
    List<Integer> keys = new ArrayList<>();
    if ((stroke.getModifiers() & InputEvent.CTRL_DOWN_MASK) != 0) {
      keys.add(KeyEvent.VK_CONTROL);
    }
    if ((stroke.getModifiers() & InputEvent.SHIFT_DOWN_MASK) != 0) {
      keys.add(KeyEvent.VK_SHIFT);
    }
    if ((stroke.getModifiers() & InputEvent.ALT_DOWN_MASK) != 0) {
      keys.add(KeyEvent.VK_ALT);
    }
    keys.add(stroke.getKeyCode());
    Robot robot = new Robot();
    keys.forEach(robot::keyPress);
    Collections.reverse(keys);
    keys.forEach(robot::keyRelease);
    if (awaited) {
      robot.waitForIdle();
    }
  }

  /** Typed as events, since the X keyboard has no key for most characters. */
  private static boolean type(char character) {
    KeyboardFocusManager focus = KeyboardFocusManager.getCurrentKeyboardFocusManager();
    long now = System.currentTimeMillis();
    focus
        .getFocusOwner()
        .dispatchEvent(
            new KeyEvent(
                focus.getFocusOwner(),
                KeyEvent.KEY_TYPED,
                now,
                0,
                KeyEvent.VK_UNDEFINED,
                character));
    return true;
  }

  private static void click(Request.Click click) throws AWTException {
    Robot robot = new Robot();
    // Without a move between them, two quick clicks on one spot would be a double click.
    robot.mouseMove(click.point().x - NUDGE_PIXELS, click.point().y);
    robot.mouseMove(click.point().x, click.point().y);
    int button = InputEvent.getMaskForButton(click.button());
    for (int i = 0; i < click.count(); i++) {
      robot.mousePress(button);
      robot.mouseRelease(button);
    }
    robot.waitForIdle();
  }

  private static void photograph(File file) throws AWTException, IOException {
    Rectangle area =
        Stream.of(Window.getWindows())
            .filter(Window::isShowing)
            .map(Window::getBounds)
            .reduce(Rectangle::union)
            .orElse(new Rectangle(Toolkit.getDefaultToolkit().getScreenSize()));
    Robot robot = new Robot();
    robot.waitForIdle();
    ImageIO.write(robot.createScreenCapture(area), "png", file);
  }

  private static <T> T onEventThread(Callable<T> work) throws Exception {
    FutureTask<T> task = new FutureTask<>(work);
    EventQueue.invokeLater(task);
    return task.get(Ide.PATIENCE_SECONDS, TimeUnit.SECONDS);
  }
}
