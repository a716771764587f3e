package org.cudabeans.debugger.views;

import java.awt.BorderLayout;
import java.awt.EventQueue;
import java.awt.GridBagConstraints;
import java.awt.GridBagLayout;
import java.awt.Insets;
import java.beans.PropertyChangeEvent;
import java.util.List;
import java.util.Optional;
import javax.swing.BorderFactory;
import javax.swing.JButton;
import javax.swing.JPanel;
import javax.swing.JTextField;
import javax.swing.event.ChangeListener;
import org.cudabeans.debugger.session.CudaSession;
import org.cudabeans.support.ui.Controls;
import org.cudabeans.support.ui.Notice;
import org.cudabeans.toolchain.debug.Focus;
import org.cudabeans.toolchain.debug.Halt;
import org.netbeans.api.debugger.DebuggerManager;
import org.netbeans.api.debugger.DebuggerManagerAdapter;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.util.NbBundle.Messages;
import org.openide.windows.TopComponent;

/** Window > Debugging > CUDA Focus: the block and thread in focus, above the Warp Watch. */
@TopComponent.Description(
    preferredID = CudaSession.FOCUS_WINDOW,
    persistenceType = TopComponent.PERSISTENCE_ALWAYS)
@TopComponent.Registration(mode = "properties", openAtStartup = false)
@TopComponent.OpenActionRegistration(
    displayName = "#FocusAction",
    preferredID = CudaSession.FOCUS_WINDOW)
@ActionID(category = "Window", id = "org.cudabeans.debugger.views.FocusWindow")
@ActionReference(path = "Menu/Window/Debug", position = 50)
@Messages({
  "FocusAction=CUDA &Focus",
  "FocusTitle=CUDA Focus",
  "BlockLabel=Bl&ock:",
  "ThreadLabel=Thre&ad:",
  "SwitchFocus=Switc&h",
  "NotInKernel=The program is not stopped in a kernel."
})
public final class FocusWindow extends TopComponent {
  private static final long serialVersionUID = 1;

  private final JTextField block = new JTextField(7);
  private final JTextField thread = new JTextField(7);
  private final JButton change = Controls.button(Bundle.SwitchFocus(), this::switchFocus);
  private final Notice trouble = new Notice();
  private final WarpWatch watch = new WarpWatch();
  private final ChangeListener onChange = event -> refresh();

  private final DebuggerManagerAdapter sessions =
      new DebuggerManagerAdapter() {
        @Override
        public void propertyChange(PropertyChangeEvent event) {
          EventQueue.invokeLater(FocusWindow.this::follow);
        }
      };
  private Optional<CudaSession> session = Optional.empty();

  public FocusWindow() {
    setName(Bundle.FocusTitle());
    JPanel fields = new JPanel(new GridBagLayout());
    addRow(fields, 0, Bundle.BlockLabel(), block);
    addRow(fields, 1, Bundle.ThreadLabel(), thread);
    GridBagConstraints beside = new GridBagConstraints();
    beside.gridy = 1;
    fields.add(change, beside);
    JPanel head = new JPanel(new BorderLayout());
    head.setBorder(BorderFactory.createEmptyBorder(4, 6, 0, 6));
    head.add(fields, BorderLayout.NORTH);
    head.add(trouble, BorderLayout.SOUTH);
    setLayout(new BorderLayout());
    add(head, BorderLayout.NORTH);
    add(watch, BorderLayout.CENTER);
  }

  private void addRow(JPanel fields, int row, String caption, JTextField field) {
    GridBagConstraints cell = new GridBagConstraints();
    cell.gridy = row;
    cell.anchor = GridBagConstraints.LINE_START;
    cell.insets = new Insets(2, 0, 2, 6);
    fields.add(Controls.labelFor(field, caption), cell);
    cell.weightx = 1;
    cell.fill = GridBagConstraints.HORIZONTAL;
    fields.add(field, cell);
    field.addActionListener(event -> switchFocus());
  }

  @Override
  protected void componentOpened() {
    DebuggerManager.getDebuggerManager()
        .addDebuggerListener(DebuggerManager.PROP_CURRENT_SESSION, sessions);
    follow();
  }

  @Override
  protected void componentClosed() {
    DebuggerManager.getDebuggerManager()
        .removeDebuggerListener(DebuggerManager.PROP_CURRENT_SESSION, sessions);
    session.ifPresent(old -> old.removeChangeListener(onChange));
  }

  @Override
  protected void componentActivated() {
    thread.requestFocusInWindow();
  }

  private void follow() {
    session.ifPresent(old -> old.removeChangeListener(onChange));
    session = CudaSession.current();
    session.ifPresent(fresh -> fresh.addChangeListener(onChange));
    refresh();
  }

  private void refresh() {
    Optional<Focus> focus = session.flatMap(CudaSession::halt).flatMap(Halt::focus);
    focus.ifPresent(
        shown -> {
          block.setText(shown.block());
          thread.setText(shown.thread());
        });
    List.of(block, thread, change).forEach(control -> control.setEnabled(focus.isPresent()));
    boolean running = session.isPresent() && session.get().halt().isEmpty();
    trouble.setMessage(
        focus.isPresent() || running ? Optional.empty() : Optional.of(Bundle.NotInKernel()));
    watch.show(session.filter(any -> focus.isPresent()));
  }

  private void switchFocus() {
    String wantedBlock = block.getText();
    String wantedThread = thread.getText();
    session.ifPresent(
        live ->
            live.post(
                debugger -> debugger.focusOn(Focus.typed(wantedBlock, wantedThread)),
                why -> EventQueue.invokeLater(() -> trouble.setMessage(Optional.of(why)))));
  }
}
