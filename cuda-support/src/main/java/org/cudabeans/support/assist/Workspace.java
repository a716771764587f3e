package org.cudabeans.support.assist;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.project.CudaProject;
import org.cudabeans.toolchain.project.ProjectKind;
import org.jspecify.annotations.Nullable;
import org.openide.util.NbBundle.Messages;
import org.openide.util.RequestProcessor;

/**
 * The sources that share a compile database and a server: a project's, or the loose ones. It keeps
 * both current, and holds questions back until the server can answer them.
 */
final class Workspace implements Server.Listener {
  private static final int TYPING_PAUSE_MILLIS = 100;
  private static final int CHANGE_PAUSE_MILLIS = 500;
  private static final int TYPING_REST_MILLIS = 400;
  private static final int INDEX_WAIT_MILLIS = 30_000;

  /** Proving new tools takes seconds of a core, so it waits for the first diagnostics. */
  private static final int PROOF_DELAY_MILLIS = 3_000;

  private static final int MAX_CRASHES = 5;
  private static final Duration CRASH_MEMORY = Duration.ofMinutes(2);

  private final Optional<CudaProject.InFolder> project;
  private final List<Question> waiting = new ArrayList<>();
  private final List<Instant> crashes = new ArrayList<>();
  private final RequestProcessor.Task sending = Workspaces.task(this::advance);
  private final RequestProcessor.Task refreshing = Workspaces.task(this::refresh);
  private final RequestProcessor.Task resting = Workspaces.task(this::rest);
  private final RequestProcessor.Task startingProofs = Workspaces.task(this::startProofs);
  private Map<Path, Source> sources = Map.of();
  private volatile @Nullable Setup setup;
  private volatile RequestProcessor.@Nullable Task preparing;
  private @Nullable Server server;
  private Optional<Obstacle> failure = Optional.empty();
  private Optional<Obstacle> distrust = Optional.empty();
  private boolean proving;
  private boolean changedMeanwhile;
  private boolean staleIndex;
  private boolean closed;
  private boolean typing;

  Workspace(Optional<CudaProject.InFolder> project) {
    this.project = project;
  }

  /** For any thread. */
  boolean lacksTrust() {
    Setup current = setup;
    return current != null && !current.trusted();
  }

  /** Whether a build, which grants trust and may generate files, could improve the flags. */
  boolean isGuessing() {
    Setup current = setup;
    return current == null || !current.trusted() || !current.fromBuild();
  }

  void setSources(List<Source> open) {
    Map<Path, Source> before = sources;
    sources = new HashMap<>();
    open.forEach(source -> sources.put(source.file(), source));
    boolean added = !before.keySet().containsAll(sources.keySet());
    if (project.isEmpty() && sources.isEmpty()) {
      stopServer();
    } else if (added && (project.isEmpty() || (setup == null && preparing == null))) {
      refresh();
    }
    advance();
  }

  void edited() {
    typing = true;
    sending.schedule(TYPING_PAUSE_MILLIS);
    resting.schedule(TYPING_REST_MILLIS);
  }

  private void rest() {
    typing = false;
    advance();
  }

  /** A file was written, by the IDE or from outside. */
  void written(Path file) {
    if (sources.containsKey(file)) {
      if (server != null && server.isReady()) {
        server.saved(file);
      }
      // Guessed flags follow the #include lines.
      if (project.isPresent() && isGuessing()) {
        refreshSoon();
      }
    }
  }

  /** clangd indexes a file that is not open only as it starts. */
  void changedOnDisk(Path source) {
    if (!sources.containsKey(source)) {
      staleIndex = true;
      refreshSoon();
    }
  }

  /** Without an open source there is no hurry, and {@link ProjectWatch} asks in good time. */
  void refreshIfInUse() {
    if (!sources.isEmpty()) {
      refresh();
    }
  }

  void refreshSoon() {
    refreshing.schedule(CHANGE_PAUSE_MILLIS);
  }

  /** Brings the compile database up to date in the background, then the server. */
  void refresh() {
    if (closed || !Workspaces.isRunning() || (project.isEmpty() && sources.isEmpty())) {
      return;
    }
    changedMeanwhile = preparing != null;
    if (!changedMeanwhile) {
      List<Path> files = List.copyOf(sources.keySet());
      Workbench workbench = proving ? Workbench.shared() : Workbench.shared().withoutProofs();
      preparing = Workspaces.TOOLS.post(() -> prepare(files, workbench));
      if (!proving) {
        startingProofs.schedule(PROOF_DELAY_MILLIS);
      }
    }
  }

  private void startProofs() {
    proving = true;
    refresh();
  }

  /** For any thread. */
  void abandonSetup() {
    RequestProcessor.Task task = preparing;
    if (task != null) {
      task.cancel();
    }
  }

  void close() {
    closed = true;
    abandonSetup();
    stopServer();
    sources = Map.of();
    advance();
  }

  void ask(Question question) {
    waiting.add(question);
    advance();
    if (question.needsIndex()) {
      Workspaces.task(() -> stopWaiting(question)).schedule(INDEX_WAIT_MILLIS);
    }
  }

  @Override
  public void progressed() {
    advance();
  }

  @Override
  public void diagnosed(Path file, JsonObject diagnostics) {
    Source source = sources.get(file);
    if (source != null) {
      source.diagnose(diagnostics);
    }
  }

  @Override
  @Messages({
    "ServerEnded=clangd ended before it could answer. Try again.",
    "ServerKeepsEnding=clangd keeps crashing, so live errors, completion and navigation are off."
  })
  public void crashed() {
    if (server != null) {
      // One of these may be what it cannot stand.
      server.stop().forEach(question -> question.refuse(Bundle.ServerEnded()));
      server = null;
    }
    Instant now = Instant.now();
    crashes.removeIf(crash -> crash.plus(CRASH_MEMORY).isBefore(now));
    crashes.add(now);
    if (crashes.size() >= MAX_CRASHES) {
      fail(new CudaException(Bundle.ServerKeepsEnding()));
    }
    advance();
  }

  private void prepare(List<Path> files, Workbench workbench) {
    try {
      Setup fresh =
          project.isPresent()
              ? Setup.of(project.get(), workbench)
              : Setup.ofLoose(files, workbench);
      // Without a build file, trust would change little.
      Optional<Obstacle> guessing =
          project
              .map(CudaProject::folder)
              .filter(folder -> !fresh.trusted() && ProjectKind.hasBuildFile(folder))
              .map(Obstacle::distrust);
      Workspaces.execute(() -> adopt(fresh, guessing));
    } catch (CudaException e) {
      Workspaces.execute(() -> fail(e));
    } finally {
      Workspaces.execute(this::prepared);
    }
  }

  private void prepared() {
    preparing = null;
    if (changedMeanwhile) {
      refresh();
    }
    advance();
  }

  private void adopt(Setup fresh, Optional<Obstacle> guessing) {
    if (staleIndex || !fresh.equals(setup)) {
      stopServer();
    }
    staleIndex = false;
    setup = fresh;
    distrust = guessing;
    failure = Optional.empty();
  }

  private void fail(CudaException cause) {
    stopServer();
    setup = null;
    failure = Optional.of(Obstacle.of(cause));
    sources.values().forEach(Source::withdrawDiagnostics);
  }

  private void stopServer() {
    if (server != null) {
      waiting.addAll(0, server.stop());
      server = null;
    }
  }

  /** Does whatever has become possible: starts the server, sends it texts, passes questions on. */
  @Messages("NotAssisted=The file is not open in an editor.")
  private void advance() {
    // A loose file that the database does not have yet would be read with the wrong flags.
    boolean settled = preparing == null || (project.isPresent() && setup != null);
    if (settled) {
      startServer();
    }
    sources.values().forEach(source -> source.explain(failure.or(() -> distrust)));
    for (Question question : waiting) {
      if (failure.isPresent() || closed) {
        question.refuse(failure.map(Obstacle::message).orElse(Bundle.NotAssisted()));
      } else if (Workspaces.isRunning() && !sources.containsKey(question.file())) {
        question.refuse(Bundle.NotAssisted());
      }
    }
    waiting.removeIf(question -> question.answer().isDone());
    Server current = server;
    if (settled && current != null && current.isReady()) {
      Map<Path, String> texts = new HashMap<>();
      sources.forEach((file, source) -> texts.put(file, source.text()));
      current.show(texts);
      List<Question> due = waiting.stream().filter(question -> isDue(question, current)).toList();
      waiting.removeAll(due);
      due.forEach(question -> pass(question, current));
    }
  }

  @Messages({"# {0} - cause", "CannotStartServer=Cannot start clangd: {0}"})
  private void startServer() {
    Setup current = setup;
    if (server == null && current != null && !sources.isEmpty() && Workspaces.isRunning()) {
      try {
        server = new Server(current.server(), this);
      } catch (IOException e) {
        fail(new CudaException(Bundle.CannotStartServer(String.valueOf(e.getMessage()))));
      }
    }
  }

  /** A server that has missed a change on disk would look for a name in the old text. */
  private boolean isDue(Question question, Server current) {
    if (question.needsIndex()) {
      return current.isIndexed() && !staleIndex;
    }
    if (question.isAboutWholeText()) {
      return !typing;
    }
    return !staleIndex || !question.method().equals("textDocument/definition");
  }

  private void pass(Question question, Server server) {
    if (question.method().endsWith("Formatting") && DefaultStyle.appliesTo(question.file())) {
      server.askAs(DefaultStyle.standIn(), question);
    } else if (question.isAboutWholeText()) {
      server.ask(attempt(question));
    } else {
      server.ask(question);
    }
  }

  /** A stale answer would have the event thread move every fold, and then move it back. */
  private Question attempt(Question question) {
    Question attempt = new Question(question.file(), question.method(), question.params());
    Optional<String> asked = textOf(question.file());
    attempt.whenAnswered(
        result -> {
          if (textOf(question.file()).equals(asked)) {
            question.answer().complete(result);
          } else {
            ask(question);
          }
        },
        question::refuse);
    return attempt;
  }

  Optional<String> textOf(Path file) {
    return Optional.ofNullable(sources.get(file)).map(Source::text);
  }

  /** Some usages are better than none, but half a rename breaks the program. */
  @Messages("StillIndexing=clangd is still indexing the project. Try again in a moment.")
  private void stopWaiting(Question question) {
    if (!waiting.remove(question)) {
      return;
    }
    if (server != null && server.isReady() && question.method().endsWith("references")) {
      server.ask(question);
    } else {
      question.refuse(Bundle.StillIndexing());
    }
  }
}
