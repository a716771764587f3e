package org.cudabeans.branding;

import java.awt.event.ActionEvent;
import java.util.List;
import javax.swing.AbstractAction;
import org.netbeans.api.options.OptionsDisplayer;
import org.netbeans.spi.dashboard.DashboardDisplayer;
import org.netbeans.spi.dashboard.DashboardWidget;
import org.netbeans.spi.dashboard.WidgetElement;
import org.openide.util.NbBundle.Messages;

/** The start page's second column: the little that a new user has to know. */
@Messages({
  "FirstStepsTitle=First Steps",
  "RunHeading=Press F6",
  "RunText=It saves your files, builds the project and runs it.",
  "EmulationHeading=No GPU?",
  "EmulationText=With emu=1 on in the toolbar, your kernels run on the CPU.",
  "ChooseTheme=Choose a light or dark theme"
})
public final class FirstStepsWidget implements DashboardWidget {
  private final List<WidgetElement> elements =
      List.of(
          WidgetElement.subheading(Bundle.RunHeading()),
          WidgetElement.text(Bundle.RunText()),
          WidgetElement.subheading(Bundle.EmulationHeading()),
          WidgetElement.text(Bundle.EmulationText()),
          WidgetElement.actionLink(new ChooseTheme()));

  @Override
  public String title(DashboardDisplayer.Panel panel) {
    return Bundle.FirstStepsTitle();
  }

  @Override
  public List<WidgetElement> elements(DashboardDisplayer.Panel panel) {
    return elements;
  }

  private static final class ChooseTheme extends AbstractAction {
    ChooseTheme() {
      super(Bundle.ChooseTheme());
    }

    @Override
    public void actionPerformed(ActionEvent event) {
      OptionsDisplayer.getDefault()
          .open("Appearance/org-netbeans-core-windows-options-LafOptionsPanelController");
    }
  }
}
