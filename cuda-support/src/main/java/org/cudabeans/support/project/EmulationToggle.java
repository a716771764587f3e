package org.cudabeans.support.project;

import java.awt.Component;
import java.awt.Insets;
import java.awt.event.ActionEvent;
import javax.swing.AbstractAction;
import javax.swing.JCheckBox;
import javax.swing.JCheckBoxMenuItem;
import javax.swing.JMenuItem;
import org.cudabeans.support.run.BuildChoices;
import org.cudabeans.toolchain.project.Target;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionReferences;
import org.openide.awt.ActionRegistration;
import org.openide.awt.Mnemonics;
import org.openide.util.ImageUtilities;
import org.openide.util.NbBundle.Messages;
import org.openide.util.actions.Presenter;

/** The emu=1 switch of the project that F6 would run. Once made, it stays on the event thread. */
@ActionID(category = "Project", id = "org.cudabeans.support.project.EmulationToggle")
@ActionRegistration(displayName = "#EmulationName", lazy = false)
@ActionReferences({
  @ActionReference(path = "Toolbars/Build", position = 90),
  @ActionReference(path = "Menu/BuildProject", position = 305)
})
@Messages({
  "EmulationName=Emulate the GPU (emu=1)",
  "EmulationMenuItem=&Emulate the GPU (emu=1)",
  "EmulationButton=emu=1",
  "EmulationOn=Kernels run on the CPU. Switch off to use a GPU.",
  "EmulationOff=Kernels run on a GPU. Switch on to run them on the CPU."
})
public final class EmulationToggle extends AbstractAction
    implements Presenter.Toolbar, Presenter.Menu {
  private final MainChoices choices = new MainChoices(this::refresh);

  public EmulationToggle() {
    super(Bundle.EmulationName());
    refresh();
    choices.start();
  }

  @Override
  public void actionPerformed(ActionEvent event) {
    choices
        .current()
        .ifPresent(
            current -> current.setTarget(current.isEmulated() ? Target.GPU : Target.EMULATOR));
  }

  @Override
  public Component getToolbarPresenter() {
    JCheckBox button = new JCheckBox(this);
    button.setText(Bundle.EmulationButton());
    button.setIcon(ImageUtilities.loadIcon("org/cudabeans/support/project/switch-off.svg"));
    button.setSelectedIcon(ImageUtilities.loadIcon("org/cudabeans/support/project/switch-on.svg"));
    button.setMargin(new Insets(2, 6, 2, 8));
    button.setFocusable(false);
    return button;
  }

  @Override
  public JMenuItem getMenuPresenter() {
    JMenuItem item = new JCheckBoxMenuItem(this);
    Mnemonics.setLocalizedText(item, Bundle.EmulationMenuItem());
    return item;
  }

  private void refresh() {
    boolean emulated = choices.current().filter(BuildChoices::isEmulated).isPresent();
    setEnabled(choices.current().isPresent());
    putValue(SELECTED_KEY, emulated);
    putValue(SHORT_DESCRIPTION, emulated ? Bundle.EmulationOn() : Bundle.EmulationOff());
  }
}
