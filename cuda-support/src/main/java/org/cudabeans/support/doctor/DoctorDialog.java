package org.cudabeans.support.doctor;

import java.awt.BorderLayout;
import java.awt.Dialog;
import java.awt.Dimension;
import java.awt.EventQueue;
import java.awt.event.WindowAdapter;
import java.awt.event.WindowEvent;
import java.util.concurrent.CancellationException;
import javax.swing.BorderFactory;
import javax.swing.JButton;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JProgressBar;
import javax.swing.JScrollPane;
import org.cudabeans.support.tools.InstallToolkit;
import org.cudabeans.support.ui.Controls;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.doctor.Doctor;
import org.jspecify.annotations.Nullable;
import org.openide.DialogDescriptor;
import org.openide.DialogDisplayer;
import org.openide.awt.StatusDisplayer;
import org.openide.util.NbBundle.Messages;
import org.openide.util.RequestProcessor;

/** Shows the doctor's results as they arrive. Not modal, so a remedy can be applied beside it. */
@Messages({
  "DoctorTitle=Check CUDA Setup",
  "CheckAgain=Check &Again",
  "StopChecking=&Stop",
  "CopyReport=Co&py for Bug Report",
  "InstallToolkit=&Install Toolkit...",
  "CloseDoctor=&Close",
  "Checking=Checking...",
  "CheckStopped=Stopped before the end.",
  "ReportCopied=The checklist was copied.",
  "# {0} - count",
  "Verdict={0,choice,0#No problems were found.|1#1 problem was found.|1<{0} problems were found.}"
})
final class DoctorDialog {
  /** One at a time, since every examination builds in the same folder. */
  private static final RequestProcessor WORKER = new RequestProcessor("CUDA doctor", 1, true);

  private final Checklist checklist = new Checklist();
  private final JLabel verdict = new JLabel();
  private final JProgressBar progress = new JProgressBar();
  private final JButton again = Controls.button(Bundle.CheckAgain(), this::start);
  private final JButton stop = Controls.button(Bundle.StopChecking(), this::stop);
  private final JButton install = Controls.button(Bundle.InstallToolkit(), InstallToolkit::offer);
  private final Dialog window;
  private @Nullable Examination current;

  DoctorDialog() {
    JPanel footer = new JPanel(new BorderLayout(8, 0));
    footer.add(verdict, BorderLayout.CENTER);
    footer.add(progress, BorderLayout.LINE_END);
    JScrollPane scroller = new JScrollPane(checklist);
    scroller.setPreferredSize(new Dimension(760, 500));
    JPanel content = new JPanel(new BorderLayout(0, 8));
    content.setBorder(BorderFactory.createEmptyBorder(12, 12, 0, 12));
    content.add(scroller, BorderLayout.CENTER);
    content.add(footer, BorderLayout.SOUTH);

    JButton close = Controls.button(Bundle.CloseDoctor(), () -> {});
    DialogDescriptor descriptor = new DialogDescriptor(content, Bundle.DoctorTitle(), false, null);
    descriptor.setOptions(new Object[] {again, stop, close});
    descriptor.setClosingOptions(new Object[] {close});
    descriptor.setAdditionalOptions(
        new Object[] {Controls.button(Bundle.CopyReport(), this::copy), install});
    window = DialogDisplayer.getDefault().createDialog(descriptor);
    window.addWindowListener(
        new WindowAdapter() {
          @Override
          public void windowClosed(WindowEvent event) {
            stop();
          }
        });
    start();
  }

  boolean isOpen() {
    return window.isVisible();
  }

  void show() {
    window.setVisible(true);
    window.toFront();
  }

  private void start() {
    checklist.clear();
    install.setVisible(false);
    Examination examination = new Examination();
    setCurrent(examination, Bundle.Checking());
    examination.task.schedule(0);
  }

  private void stop() {
    if (current != null) {
      current.cancel();
      setCurrent(null, Bundle.CheckStopped());
    }
  }

  private void setCurrent(@Nullable Examination examination, String state) {
    current = examination;
    boolean running = examination != null;
    verdict.setText(state);
    progress.setIndeterminate(running);
    progress.setVisible(running);
    again.setEnabled(!running);
    stop.setEnabled(running);
  }

  private void copy() {
    Controls.copy(checklist.report() + verdict.getText() + "\n");
    StatusDisplayer.getDefault().setStatusText(Bundle.ReportCopied());
  }

  private final class Examination {
    private final RequestProcessor.Task task = WORKER.create(this::examine);
    private volatile boolean cancelled;

    void cancel() {
      cancelled = true;
      // The interrupt ends the process that the doctor is waiting for.
      task.cancel();
    }

    private void examine() {
      try {
        Doctor.examine(Workbench.shared(), check -> deliver(() -> checklist.append(check)));
        boolean needsToolkit = InstallToolkit.isNeeded();
        deliver(
            () -> {
              install.setVisible(needsToolkit);
              setCurrent(null, Bundle.Verdict(checklist.failures()));
            });
      } catch (CancellationException stopped) {
        // The dialog has said so already.
      }
    }

    private void deliver(Runnable update) {
      if (cancelled) {
        throw new CancellationException();
      }
      EventQueue.invokeLater(
          () -> {
            if (!cancelled) {
              update.run();
            }
          });
    }
  }
}
