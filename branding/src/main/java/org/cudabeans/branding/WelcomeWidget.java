package org.cudabeans.branding;

import java.awt.EventQueue;
import java.awt.Font;
import java.awt.Insets;
import java.awt.event.HierarchyEvent;
import java.util.List;
import java.util.Map;
import javax.swing.Action;
import javax.swing.JButton;
import javax.swing.JComponent;
import org.netbeans.spi.dashboard.DashboardDisplayer;
import org.netbeans.spi.dashboard.DashboardWidget;
import org.netbeans.spi.dashboard.WidgetElement;
import org.netbeans.spi.project.ui.support.CommonProjectActions;
import org.openide.awt.Mnemonics;
import org.openide.util.NbBundle.Messages;

/** The start page's first column: what this is, and the way in. */
@Messages({
  "WelcomeTitle=CudaBeans",
  "WelcomeText=CUDA development, with or without a GPU.",
  "NewCudaProject=New &CUDA Project..."
})
public final class WelcomeWidget implements DashboardWidget {
  private final List<WidgetElement> elements =
      List.of(
          WidgetElement.image("org/cudabeans/branding/logo.svg"),
          WidgetElement.text(Bundle.WelcomeText()),
          WidgetElement.component(WelcomeWidget::newProjectButton));

  @Override
  public String title(DashboardDisplayer.Panel panel) {
    return Bundle.WelcomeTitle();
  }

  @Override
  public List<WidgetElement> elements(DashboardDisplayer.Panel panel) {
    return elements;
  }

  private static JComponent newProjectButton() {
    Action newProject = CommonProjectActions.newProjectAction("CUDA", Map.of());
    JButton button = new JButton();
    Mnemonics.setLocalizedText(button, Bundle.NewCudaProject());
    button.setFont(button.getFont().deriveFont(Font.BOLD));
    button.setMargin(new Insets(8, 16, 8, 16));
    button.putClientProperty(
        "FlatLaf.style",
        "background: #0b7d62; foreground: #fff; hoverBackground: #0e8f70;"
            + " focusedBackground: #0e8f70; pressedBackground: #096852");
    button.addActionListener(newProject);
    // The page takes no focus by itself, and without one the keyboard has nowhere to start.
    button.addHierarchyListener(
        event -> {
          if ((event.getChangeFlags() & HierarchyEvent.SHOWING_CHANGED) != 0) {
            EventQueue.invokeLater(button::requestFocusInWindow);
          }
        });
    return button;
  }
}
