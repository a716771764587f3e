package org.cudabeans.debugger.breakpoints;

import java.awt.BorderLayout;
import java.beans.Customizer;
import java.beans.PropertyChangeListener;
import javax.swing.BorderFactory;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JTextField;
import org.cudabeans.support.ui.Controls;
import org.cudabeans.support.ui.Paragraph;
import org.jspecify.annotations.Nullable;
import org.netbeans.spi.debugger.ui.BreakpointType;
import org.netbeans.spi.debugger.ui.Controller;
import org.openide.util.NbBundle.Messages;

/** Sets the condition of the breakpoint at a line, and makes one there if need be. */
@Messages({
  "ConditionLabel=&Condition:",
  "# {0} - file and line",
  "StopsAt=Stop at {0}",
  "NoLine=Put the caret on a line of a CUDA, C or C++ file first.",
  "ConditionHint=Leave it empty to stop every time. In a kernel, a condition picks the thread: blockIdx.x == 2 && threadIdx.x == 5"
})
public final class ConditionPanel extends JPanel implements Customizer, Controller {
  private static final long serialVersionUID = 1;

  private final JLabel heading = Controls.plain(new JLabel(Bundle.NoLine()));
  private final JTextField condition = new JTextField(36);
  private @Nullable SourceLine place;

  public ConditionPanel() {
    super(new BorderLayout(8, 8));
    setBorder(BorderFactory.createEmptyBorder(12, 12, 4, 12));
    add(heading, BorderLayout.NORTH);
    add(Controls.labelFor(condition, Bundle.ConditionLabel()), BorderLayout.WEST);
    add(condition, BorderLayout.CENTER);
    add(new Paragraph(Bundle.ConditionHint(), 2, 44), BorderLayout.SOUTH);
  }

  /** Takes a breakpoint or a line. */
  @Override
  public void setObject(Object subject) {
    SourceLine line =
        subject instanceof CudaBreakpoint breakpoint ? breakpoint.place() : (SourceLine) subject;
    place = line;
    heading.setText(Bundle.StopsAt(line));
    condition.setText(
        Breakpoints.at(line.file(), line.number()).map(CudaBreakpoint::condition).orElse(""));
  }

  @Override
  public boolean ok() {
    SourceLine line = place;
    if (line != null) {
      Breakpoints.at(line.file(), line.number())
          .ifPresentOrElse(
              old -> old.setCondition(condition.getText()),
              () -> Breakpoints.add(line, condition.getText()));
    }
    return true;
  }

  @Override
  public boolean cancel() {
    return true;
  }

  /** Debug > New Breakpoint. */
  @BreakpointType.Registration(displayName = "#LineType")
  @Messages("LineType=Line")
  public static final class Type extends BreakpointType {
    private @Nullable ConditionPanel panel;

    @Override
    public String getCategoryDisplayName() {
      return "CUDA";
    }

    @Override
    public JComponent getCustomizer() {
      panel = new ConditionPanel();
      SourceLine.atCursor().ifPresent(panel::setObject);
      return panel;
    }

    /** The panel cannot be it: Swing gives its isValid() another meaning, which disables OK. */
    @Override
    public Controller getController() {
      return new Controller() {
        @Override
        public boolean ok() {
          return panel == null || panel.ok();
        }

        @Override
        public boolean cancel() {
          return true;
        }

        @Override
        public boolean isValid() {
          return SourceLine.atCursor().isPresent();
        }

        @Override
        public void addPropertyChangeListener(PropertyChangeListener listener) {}

        @Override
        public void removePropertyChangeListener(PropertyChangeListener listener) {}
      };
    }

    @Override
    public boolean isDefault() {
      return SourceLine.atCursor().isPresent();
    }
  }
}
