package org.cudabeans.support.tools;

import java.awt.event.ActionEvent;
import java.awt.event.ActionListener;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.cudabeans.support.ui.Controls;
import org.cudabeans.support.ui.Dialogs;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.plan.Plan;
import org.cudabeans.toolchain.toolkit.ToolkitInstall;
import org.netbeans.api.progress.ProgressHandle;
import org.openide.DialogDisplayer;
import org.openide.NotifyDescriptor;
import org.openide.awt.ActionID;
import org.openide.awt.ActionRegistration;
import org.openide.awt.StatusDisplayer;
import org.openide.util.NbBundle.Messages;
import org.openide.util.RequestProcessor;

/** Offers to install a toolkit on a machine that has none. */
@ActionID(category = "Tools", id = "org.cudabeans.support.tools.InstallToolkit")
@ActionRegistration(displayName = "#InstallAction")
@Messages({
  "InstallAction=Install CUDA Toolkit...",
  "InstallTitle=Install CUDA Toolkit",
  "InstallPreparing=Looking for a way to install CUDA",
  "InstallConfirm=Install",
  "InstallCopy=Copy Command",
  "# {0} - what and where",
  "InstallQuestion=CudaBeans needs nvcc of release 12 or later, and found none."
      + " It can install {0}.",
  "# {0} - what and where",
  "# {1} - command",
  "InstallByHand=To install {0}, run this in a terminal, where sudo can ask for your password:"
      + "\n\n{1}",
  "# {0} - path",
  "AlreadyInstalled=There is nothing to install: {0} is of release 12 or later.",
  "InstallRunning=A CUDA toolkit is already being installed."
})
public final class InstallToolkit implements ActionListener {
  private static final RequestProcessor WORKER = new RequestProcessor(InstallToolkit.class);
  private static final AtomicBoolean BUSY = new AtomicBoolean();

  @Override
  public void actionPerformed(ActionEvent event) {
    offer();
  }

  /** Whether the machine is known to have no usable release. Blocks. */
  public static boolean isNeeded() {
    try {
      return Workbench.shared().toolCollections().supportedNvcc().isEmpty();
    } catch (CudaException damagedSettings) {
      // Installing would not mend that; builds and the options page name the cause.
      return false;
    }
  }

  /** Returns at once. */
  public static void offer() {
    if (BUSY.getAndSet(true)) {
      StatusDisplayer.getDefault().setStatusText(Bundle.InstallRunning());
      return;
    }
    WORKER.execute(
        () -> {
          try {
            askAndInstall(Workbench.shared());
          } catch (CudaException e) {
            Dialogs.showError(e);
          } finally {
            BUSY.set(false);
            CollectionChanges.announce();
          }
        });
  }

  private static void askAndInstall(Workbench workbench) throws CudaException {
    ToolkitInstall install;
    try (ProgressHandle progress = ProgressHandle.createHandle(Bundle.InstallPreparing())) {
      progress.start();
      // The plans begin by clearing the folder that an earlier installation may be in.
      Optional<Path> present = workbench.toolCollections().supportedNvcc();
      if (present.isPresent()) {
        DialogDisplayer.getDefault()
            .notifyLater(new NotifyDescriptor.Message(Bundle.AlreadyInstalled(present.get())));
        return;
      }
      install = ToolkitInstall.offer(workbench.machine(), workbench.gpus().report());
    }
    Optional<List<Plan>> plans = install.plansWithoutTerminal(workbench.machine());
    if (plans.isEmpty()) {
      String text = Bundle.InstallByHand(install.summary(), install.commandLine());
      if (Dialogs.confirm(Bundle.InstallTitle(), text, Bundle.InstallCopy())) {
        Controls.copy(install.commandLine());
      }
    } else if (Dialogs.confirm(
        Bundle.InstallTitle(),
        Bundle.InstallQuestion(install.summary()),
        Bundle.InstallConfirm())) {
      new InstallJob(workbench).run(plans.get(), install.commandLine());
    }
  }
}
