package org.cudabeans.support.tools;

import java.awt.EventQueue;
import java.awt.event.ActionEvent;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import javax.swing.AbstractAction;
import javax.swing.Action;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.plan.Plan;
import org.cudabeans.toolchain.plan.ProcessTree;
import org.jspecify.annotations.Nullable;
import org.netbeans.api.progress.ProgressHandle;
import org.openide.awt.StatusDisplayer;
import org.openide.modules.OnStop;
import org.openide.util.ImageUtilities;
import org.openide.util.NbBundle.Messages;
import org.openide.util.RequestProcessor;
import org.openide.windows.IOProvider;
import org.openide.windows.InputOutput;

/** One installation, with a tab in the Output window, a progress bar and Stop. */
@Messages({
  "InstallProgress=Installing the CUDA toolkit",
  "InstallStop=Stop the Installation",
  "InstallStopping=Stopping. A command that runs as root cannot be stopped and will finish first.",
  "InstallStopped=The installation was stopped.",
  "# {0} - path",
  "InstallDone=Installed {0}",
  "# {0} - status",
  "# {1} - command",
  "InstallFailed=The installation failed with exit status {0}. To try it in a terminal:\n{1}",
  "InstallLeftNothing=The installation ended, but no working nvcc is listed."
      + " If you once removed it in Tools > Options > CUDA, add it there again.",
  "# {0} - program",
  "InstallCannotRun=Cannot run {0}"
})
final class InstallJob {
  private static volatile @Nullable Process running;
  private static @Nullable InputOutput latestTab;

  private final Workbench workbench;
  private final Action stopButton = new StopButton();
  private final InputOutput tab;
  private volatile boolean stopped;

  InstallJob(Workbench workbench) {
    this.workbench = workbench;
    tab = replaceTab(stopButton);
  }

  private static InputOutput replaceTab(Action button) {
    if (latestTab != null) {
      latestTab.closeInputOutput();
    }
    latestTab = IOProvider.getDefault().getIO(Bundle.InstallTitle(), new Action[] {button});
    return latestTab;
  }

  /** Blocks. The user is given {@code commandLine} if a plan fails. */
  void run(List<Plan> plans, String commandLine) {
    tab.select();
    try (ProgressHandle progress =
        ProgressHandle.createHandle(Bundle.InstallProgress(), this::stop)) {
      progress.start();
      for (Plan plan : plans) {
        int status = stopped ? 0 : execute(plan);
        if (stopped) {
          throw new CudaException(Bundle.InstallStopped());
        }
        if (status != 0) {
          throw new CudaException(Bundle.InstallFailed(status, commandLine));
        }
      }
      Path nvcc =
          workbench
              .toolCollections()
              .supportedNvcc()
              .orElseThrow(() -> new CudaException(Bundle.InstallLeftNothing()));
      tab.getOut().println(Bundle.InstallDone(nvcc));
      StatusDisplayer.getDefault().setStatusText(Bundle.InstallDone(nvcc));
    } catch (CudaException e) {
      tab.getErr().println(e.getMessage());
      tab.select();
    } finally {
      EventQueue.invokeLater(() -> stopButton.setEnabled(false));
      tab.getErr().close();
      tab.getOut().close();
    }
  }

  private int execute(Plan plan) throws CudaException {
    tab.getOut().println(plan.commandLine());
    try {
      Process process = workbench.machine().processBuilder(plan).redirectErrorStream(true).start();
      running = process;
      if (stopped) {
        killRunning();
      }
      process.getOutputStream().close();
      try (BufferedReader output = process.inputReader(StandardCharsets.UTF_8)) {
        for (String line = output.readLine(); line != null; line = output.readLine()) {
          tab.getOut().println(line);
        }
      }
      return process.onExit().join().exitValue();
    } catch (IOException e) {
      throw new CudaException(Bundle.InstallCannotRun(plan.arguments().get(0)), e);
    } finally {
      running = null;
    }
  }

  private boolean stop() {
    stopped = true;
    RequestProcessor.getDefault()
        .execute(
            () -> {
              Process process = running;
              killRunning();
              if (process != null && process.isAlive()) {
                StatusDisplayer.getDefault().setStatusText(Bundle.InstallStopping());
              }
            });
    return true;
  }

  private static void killRunning() {
    Process process = running;
    if (process != null) {
      ProcessTree.kill(process.toHandle());
    }
  }

  private final class StopButton extends AbstractAction {
    StopButton() {
      super(
          Bundle.InstallStop(),
          ImageUtilities.loadImageIcon("org/cudabeans/support/run/stop.svg", false));
      putValue(SHORT_DESCRIPTION, Bundle.InstallStop());
    }

    @Override
    public void actionPerformed(ActionEvent event) {
      stop();
    }
  }

  /** An installer does not outlive the IDE. */
  @OnStop
  public static final class OnQuit implements Runnable {
    @Override
    public void run() {
      killRunning();
    }
  }
}
