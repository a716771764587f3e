package org.cudabeans.application.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cudabeans.application.harness.Widget.State.ENABLED;
import static org.cudabeans.application.harness.Widget.State.FOCUSED;

import java.awt.Dimension;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.event.MouseEvent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.cudabeans.application.harness.Widget.Query;
import org.cudabeans.toolchain.plan.ProcessTree;

/**
 * The assembled IDE on a private display, used as a person would. Every step waits for the widget
 * that it needs, so tests hold no sleeps. A {@link UiTest} gets one as a parameter.
 */
public final class Ide {
  static final int PATIENCE_SECONDS = Integer.getInteger("patience", 60);
  private static final int POLL_MILLIS = 10;

  private final Sandbox sandbox;
  private Desktop desktop;
  private Connection connection;
  private Process process;
  private Instant launched;
  private Dimension screen = new Dimension(1440, 1000);

  Ide(Sandbox sandbox) {
    this.sandbox = sandbox;
  }

  /** Applies from the next start. */
  public void useScreen(int width, int height) {
    screen = new Dimension(width, height);
  }

  /** Starts the IDE with options and files, and waits for its window. */
  public void start(String... arguments) throws Exception {
    startWith(Sandbox.LAUNCHER, arguments);
  }

  public void startWith(Path launcher, String... arguments) throws Exception {
    desktop = Desktop.start(sandbox.folder(), screen);
    connection = new Connection();
    List<String> command = new ArrayList<>();
    command.add(launcher.toString());
    command.add("--cp:a");
    command.add(
        Path.of(Driver.class.getProtectionDomain().getCodeSource().getLocation().toURI())
            .toString());
    command.add("-J-Djavax.accessibility.assistive_technologies=" + Driver.class.getName());
    command.add("-J-D" + Driver.SOCKET_PROPERTY + "=" + connection.address());
    command.add("-J-Duser.home=" + sandbox.folder());
    command.addAll(List.of(arguments));
    ProcessBuilder builder = sandbox.processBuilder(command).redirectOutput(terminal().toFile());
    builder.environment().put("DISPLAY", desktop.display());
    launched = Instant.now();
    process = builder.start();
    until("the IDE to start", connection::accept);
    Widget focused = find(new Query("a window", widget -> !widget.window().isEmpty()).and(FOCUSED));
    assertThat(focused.window())
        .as("the first window; see %s", sandbox.ideLog())
        .containsPattern("CudaBeans$|NetBeans Platform");
  }

  public double secondsSinceLaunch() {
    return Duration.between(launched, Instant.now()).toMillis() / 1e3;
  }

  public double secondsUntilWindow() throws Exception {
    return Duration.between(launched, (Instant) connection.ask(new Request.Opening())).toMillis()
        / 1e3;
  }

  /** The IDE's Java, which NetBeans' launcher runs as its child. */
  public ProcessHandle java() {
    return process.children().findFirst().orElseThrow();
  }

  /** Starts the IDE on a project with one of its files in the editor. */
  public void startOn(Path project, String file, String... options) throws Exception {
    List<String> arguments = new ArrayList<>(List.of(options));
    arguments.addAll(List.of(project.toString(), project.resolve(file).toString()));
    start(arguments.toArray(String[]::new));
    find(Widget.row(project.getFileName().toString()));
    focus(Widget.editor());
    find(Widget.button("emu=1").and(ENABLED));
  }

  /** Exits through the menu, then fails on any exception in the log or word on the terminal. */
  public void quit() throws Exception {
    click(Widget.button("File"));
    try {
      click(Widget.button("Exit"));
      confirmExit();
    } catch (IOException gone) {
      // That is what was asked for.
    }
    assertThat(process.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS)).as("the IDE exits").isTrue();
    kill();
    assertThat(terminal()).isEmptyFile();
    assertThat(IdeLog.trouble(sandbox.ideLog())).as("trouble in %s", sandbox.ideLog()).isEmpty();
  }

  @SuppressWarnings("unchecked")
  public List<Widget> widgets() throws Exception {
    return (List<Widget>) connection.ask(new Request.Look());
  }

  /** The first match now, without waiting. */
  public Optional<Widget> peek(Query query) throws Exception {
    return widgets().stream().filter(query.test()).findFirst();
  }

  /** Waits for a match, so it also serves as an assertion. */
  public Widget find(Query query) throws Exception {
    List<Widget> found = new ArrayList<>();
    until(query.description(), () -> peek(query).map(found::add).isPresent());
    return found.get(0);
  }

  public void awaitGone(Query query) throws Exception {
    until("no more " + query.description(), () -> peek(query).isEmpty());
  }

  public void until(String what, Callable<Boolean> condition) throws Exception {
    long start = System.nanoTime();
    long deadline = start + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
    while (!condition.call()) {
      if (process != null && !process.isAlive()) {
        throw new AssertionError("The IDE ended: " + Files.readString(terminal()));
      }
      if (System.nanoTime() > deadline) {
        throw new AssertionError("Waited in vain for " + what + "; see " + sandbox.folder());
      }
      // Each look keeps the IDE from its work, so a long wait looks less often.
      Thread.sleep(
          Math.max(POLL_MILLIS, TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start) / 30));
    }
  }

  public void click(Query query) throws Exception {
    click(query, MouseEvent.BUTTON1, 1);
  }

  /** For a target that may still be moving into place, where a click can miss. */
  public void clickUntil(Query target, Query effect) throws Exception {
    until(
        effect.description(),
        () -> {
          click(target);
          return peek(effect).isPresent();
        });
  }

  public void doubleClick(Query query) throws Exception {
    click(query, MouseEvent.BUTTON1, 2);
  }

  public void rightClick(Query query) throws Exception {
    click(query, MouseEvent.BUTTON3, 1);
  }

  /** Clicks on the first occurrence of {@code part} in a text, such as a link in the output. */
  public void clickText(Query query, String part) throws Exception {
    clickText(query, part, 1);
  }

  /** Rests the mouse on the first occurrence of {@code part} in a text. */
  public void pointAtText(Query query, String part) throws Exception {
    clickText(query, part, 0);
  }

  private void clickText(Query query, String part, int count) throws Exception {
    Request reveal = new Request.Reveal(find(query.containing(part)).id(), part);
    Point point = centre((Rectangle) connection.ask(reveal));
    connection.ask(new Request.Click(point, MouseEvent.BUTTON1, count));
  }

  /** Follows a path such as "File", "New Project...", from the menu bar or an open menu. */
  public void menu(String... path) throws Exception {
    for (String item : path) {
      click(Widget.ofType("JMenuItem").named(item));
    }
  }

  /** Presses real keys, written as for KeyStroke: "F6", "shift F11", "control A". */
  public void press(String keyStroke) throws Exception {
    connection.ask(new Request.Press(keyStroke, true));
  }

  /** Presses without waiting for the effect, since that wait itself stops the event thread. */
  public void tap(String keyStroke) throws Exception {
    connection.ask(new Request.Press(keyStroke, false));
  }

  /** Types where the focus is. */
  public void type(String text) throws Exception {
    connection.ask(new Request.Type(text));
  }

  public void focus(Query query) throws Exception {
    click(query);
    find(query.and(FOCUSED));
  }

  public void replaceText(Query field, String text) throws Exception {
    focus(field);
    press("control A");
    type(text);
    find(new Query(text, field.test().and(widget -> widget.text().equals(text))));
  }

  /** Presses a key that starts a build or run, and returns the query for that job's output. */
  public Query startJob(String keyStroke) throws Exception {
    Query fresh = nextOutput();
    press(keyStroke);
    return fresh;
  }

  /** Matches the output only once a new job has replaced what it shows now. */
  public Query nextOutput() throws Exception {
    int old = peek(Widget.output()).map(Widget::id).orElse(0);
    return new Query("new Output", Widget.output().test().and(widget -> widget.id() != old));
  }

  /** Waits until the job has said something and Stop is off again, and returns all it said. */
  public String awaitEnd(Query output) throws Exception {
    find(output.containing("\n"));
    find(Widget.button("Stop").andNot(ENABLED));
    return find(output).text();
  }

  public void photograph(Path file) throws Exception {
    connection.ask(new Request.Photograph(file.toString()));
  }

  /** The longest that the event thread was busy since the last call. */
  public Duration longestPause() throws Exception {
    return (Duration) connection.ask(new Request.LongestPause());
  }

  /** How often a wait cursor has covered a window since the start. */
  public int waitCursors() throws Exception {
    return (Integer) connection.ask(new Request.WaitCursors());
  }

  /** All that the IDE has started and that still runs. */
  public List<ProcessHandle> offspring() {
    return process.descendants().toList();
  }

  boolean isRunning() {
    return process != null && process.isAlive();
  }

  /** Leaves a picture and a list of what was showing in the sandbox. */
  void recordFailure() throws Exception {
    photograph(sandbox.folder().resolve("failure.png"));
    Files.write(
        sandbox.folder().resolve("failure.txt"), widgets().stream().map(Widget::toString).toList());
  }

  void kill() throws IOException {
    if (process != null) {
      ProcessTree.kill(process.toHandle());
    }
    if (connection != null) {
      connection.close();
    }
    if (desktop != null) {
      desktop.close();
    }
    process = null;
    connection = null;
    desktop = null;
  }

  private void click(Query query, int button, int count) throws Exception {
    // A window that has just opened may still be moving into place.
    Rectangle seen;
    Rectangle now = find(query.and(ENABLED)).bounds();
    do {
      seen = now;
      connection.ask(new Request.Click(centre(seen), button, 0));
      now = find(query.and(ENABLED)).bounds();
    } while (!now.equals(seen));
    connection.ask(new Request.Click(centre(now), button, count));
  }

  /** NetBeans asks first while a job shows in the status bar. Ends when the connection does. */
  private void confirmExit() throws Exception {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
    while (System.nanoTime() < deadline) {
      Optional<Widget> confirm = peek(Widget.button("Exit IDE"));
      if (confirm.isPresent()) {
        connection.ask(new Request.Click(centre(confirm.get().bounds()), MouseEvent.BUTTON1, 1));
      }
      Thread.sleep(POLL_MILLIS);
    }
    throw new AssertionError("The IDE does not exit; see " + sandbox.folder());
  }

  private Path terminal() {
    return sandbox.folder().resolve("terminal.log");
  }

  private static Point centre(Rectangle area) {
    return new Point((int) area.getCenterX(), (int) area.getCenterY());
  }
}
