package org.cudabeans.support.run;

import java.awt.EventQueue;
import java.util.Optional;
import java.util.stream.Stream;
import org.cudabeans.support.ui.Dialogs;
import org.cudabeans.toolchain.project.CudaProject;
import org.jspecify.annotations.Nullable;
import org.netbeans.api.progress.ProgressHandle;
import org.netbeans.spi.project.ActionProgress;
import org.netbeans.spi.project.ActionProvider;
import org.netbeans.spi.project.ui.support.BuildExecutionSupport;
import org.openide.filesystems.FileUtil;
import org.openide.util.Lookup;
import org.openide.util.NbBundle.Messages;
import org.openide.util.RequestProcessor;

/** Build, Clean and Run for one project: one {@link Job} at a time, in one Output tab. */
public final class ProjectRunner implements ActionProvider {
  public static final String COMMAND_CHECK = "cuda.check";
  public static final String COMMAND_DEBUG_WITH_CHECKS = "cuda.debug.check";

  private final RequestProcessor queue = new RequestProcessor(ProjectRunner.class);
  private final CudaProject project;
  private final String name;
  private final BuildChoices choices;
  private final OutputTab tab;
  private volatile @Nullable Execution latest;

  public ProjectRunner(CudaProject project, String name, BuildChoices choices) {
    this.project = project;
    this.name = name;
    this.choices = choices;
    tab = new OutputTab(name, this::repeat, this::stop);
  }

  @Override
  public String[] getSupportedActions() {
    return Stream.concat(
            Stream.of(Command.values()).map(Command::id), FileCommands.BY_ID.keySet().stream())
        .toArray(String[]::new);
  }

  @Override
  public boolean isActionEnabled(String command, Lookup context) {
    if (command.equals(Command.FETCH.id())) {
      return choices.host().isPresent();
    }
    return !FileCommands.BY_ID.containsKey(command) || FileCommands.source(context).isPresent();
  }

  @Override
  public void invokeAction(String command, Lookup context) {
    Command forFile = FileCommands.BY_ID.get(command);
    Order order =
        forFile == null
            ? new Order(Command.withId(command), Optional.empty())
            : new Order(forFile, FileCommands.source(context));
    // NetBeans disables an action whose progress it is told, and F6 must stay free to start again.
    start(order, order.command().startsProgram() ? Lookup.EMPTY : context);
  }

  /** Stops what is running and closes the Output tab. */
  public void close() {
    stop();
    queue.execute(tab::close);
  }

  @Messages({
    "StillRunningTitle=Still Running",
    "# {0} - project",
    "StillRunning={0} is still building or running. Stop it and start again?",
    "StopAndStart=Stop and Start Again"
  })
  private void start(Order order, Lookup context) {
    Execution previous = latest;
    if (previous != null
        && previous.isRunning()
        && !Dialogs.confirm(
            Bundle.StillRunningTitle(), Bundle.StillRunning(name), Bundle.StopAndStart())) {
      return;
    }
    stop();
    Execution execution = new Execution(order, ActionProgress.start(context));
    latest = execution;
    queue.execute(execution);
  }

  private void stop() {
    Execution execution = latest;
    if (execution != null) {
      execution.stopRunning();
    }
  }

  private void repeat() {
    Execution execution = latest;
    if (execution != null) {
      execution.repeatExecution();
    }
  }

  /** Shows a job in the status bar and in the Run menu's Stop and Repeat entries. */
  private final class Execution implements Runnable, BuildExecutionSupport.Item {
    private final Order order;
    private final ActionProgress outcome;
    private final Job job;

    Execution(Order order, ActionProgress outcome) {
      this.order = order;
      this.outcome = outcome;
      job =
          new Job(
              project,
              order,
              choices,
              this::repeatExecution,
              () -> start(new Order(Command.FETCH, Optional.empty()), Lookup.EMPTY));
    }

    @Override
    public void run() {
      boolean succeeded = false;
      BuildExecutionSupport.registerRunningItem(this);
      try (ProgressHandle progress = ProgressHandle.createHandle(getDisplayName(), job)) {
        progress.start();
        Console console = tab.open();
        succeeded = job.execute(console);
        // Claiming brings the tab to the front, where it would hide the findings.
        if (console.hasSourceLinks() && !job.showedFindings()) {
          tab.claimNextError();
        }
      } finally {
        BuildExecutionSupport.registerFinishedItem(this);
        outcome.finished(succeeded);
        tab.finish();
      }
      RequestProcessor.getDefault().execute(() -> FileUtil.refreshFor(project.folder().toFile()));
    }

    @Override
    @Messages({"# {0} - Build, Clean or Run", "# {1} - project", "JobName={0} ({1})"})
    public String getDisplayName() {
      return Bundle.JobName(order.command().displayName(), name);
    }

    @Override
    public void repeatExecution() {
      EventQueue.invokeLater(() -> start(order, Lookup.EMPTY));
    }

    @Override
    public boolean isRunning() {
      return job.isActive();
    }

    @Override
    public void stopRunning() {
      job.cancel();
    }
  }
}
