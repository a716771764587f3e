package org.cudabeans.support.assist;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.cudabeans.support.tools.CollectionChanges;
import org.cudabeans.toolchain.project.CudaProject;
import org.netbeans.api.project.ui.OpenProjects;
import org.openide.util.Exceptions;
import org.openide.util.RequestProcessor;
import org.openide.windows.WindowManager;

/** One workspace for each open project and one for all other files, and the thread they live on. */
final class Workspaces {
  /** For what takes a document's lock, which the workspaces' own thread must not. */
  static final RequestProcessor DOCUMENTS = new RequestProcessor("CUDA assistance hints");

  /** For what runs make, CMake or nvcc. Cancelling a task ends its process. */
  static final RequestProcessor TOOLS = new RequestProcessor("CUDA compile database", 2, true);

  private static final RequestProcessor THREAD = new RequestProcessor("CUDA assistance");
  private static final AtomicBoolean WANTED = new AtomicBoolean();
  private static final Map<Path, Workspace> PROJECTS = new ConcurrentHashMap<>();
  private static final Workspace LOOSE = new Workspace(Optional.empty());
  private static List<Source> sources = List.of();
  private static volatile boolean running;

  private Workspaces() {}

  /** Runs work on the workspaces' thread, in order. For any thread. */
  static void execute(Runnable work) {
    THREAD.execute(work);
  }

  static RequestProcessor.Task task(Runnable work) {
    return THREAD.create(work);
  }

  /** For any thread. Nothing is run before the window is up and its projects are open. */
  static void start() {
    if (!WANTED.getAndSet(true)) {
      WindowManager.getDefault()
          .invokeWhenUIReady(
              () -> {
                new Editors().watch();
                CollectionChanges.addListener(event -> refreshAll());
                TOOLS.execute(Workspaces::runOnceProjectsAreOpen);
              });
    }
  }

  static void quit() {
    running = false;
    all().forEach(Workspace::abandonSetup);
  }

  static boolean isRunning() {
    return running;
  }

  /** For any thread. */
  static Question ask(Question question) {
    execute(() -> of(question.file()).ask(question));
    return question;
  }

  /** For any thread. */
  static void refreshAll() {
    execute(() -> all().forEach(Workspace::refreshSoon));
  }

  /** The nearest open project's workspace, else that of loose files. For any thread. */
  static Workspace of(Path file) {
    return PROJECTS.entrySet().stream()
        .filter(project -> file.startsWith(project.getKey()))
        .max(Comparator.comparingInt(project -> project.getKey().getNameCount()))
        .map(Map.Entry::getValue)
        .orElse(LOOSE);
  }

  static void open(CudaProject.InFolder project) {
    PROJECTS.put(project.folder(), new Workspace(Optional.of(project)));
    distribute();
  }

  static void close(CudaProject.InFolder project) {
    Workspace workspace = PROJECTS.remove(project.folder());
    if (workspace != null) {
      workspace.close();
      distribute();
    }
  }

  static void setSources(List<Source> open) {
    sources = open;
    distribute();
  }

  private static void distribute() {
    for (Workspace workspace : all()) {
      workspace.setSources(
          sources.stream().filter(source -> of(source.file()).equals(workspace)).toList());
    }
  }

  private static List<Workspace> all() {
    List<Workspace> all = new ArrayList<>(PROJECTS.values());
    all.add(LOOSE);
    return all;
  }

  /** Until then, the files of the last session would all look loose. */
  private static void runOnceProjectsAreOpen() {
    try {
      OpenProjects.getDefault().openProjects().get();
    } catch (InterruptedException | ExecutionException e) {
      Exceptions.printStackTrace(e);
    }
    execute(
        () -> {
          running = true;
          all().forEach(Workspace::refreshIfInUse);
        });
  }
}
