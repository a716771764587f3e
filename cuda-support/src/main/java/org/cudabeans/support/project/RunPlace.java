package org.cudabeans.support.project;

import java.awt.Component;
import java.awt.event.ActionEvent;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import javax.swing.AbstractAction;
import javax.swing.JButton;
import javax.swing.JMenu;
import javax.swing.JMenuItem;
import javax.swing.JPopupMenu;
import javax.swing.JRadioButtonMenuItem;
import javax.swing.SwingConstants;
import javax.swing.UIManager;
import org.cudabeans.support.hosts.KnownHosts;
import org.cudabeans.support.run.BuildChoices;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionReferences;
import org.openide.awt.ActionRegistration;
import org.openide.awt.Mnemonics;
import org.openide.util.NbBundle.Messages;
import org.openide.util.actions.Presenter;
import org.openide.windows.WindowManager;

/** Shows and chooses where F6 will run: on this computer, or on a host. */
@ActionID(category = "Project", id = "org.cudabeans.support.project.RunPlace")
@ActionRegistration(displayName = "#RunPlaceName", lazy = false)
@ActionReferences({
  @ActionReference(path = "Toolbars/Build", position = 95),
  @ActionReference(path = "Menu/BuildProject", position = 307)
})
@Messages({
  "RunPlaceName=Run On",
  "RunPlaceMenu=Run &On",
  "RunPlaceTip=Where the project is built and run",
  "EditHosts=Add or Edit Hosts..."
})
public final class RunPlace extends AbstractAction implements Presenter.Toolbar, Presenter.Menu {
  private final MainChoices choices = new MainChoices(this::refresh);

  public RunPlace() {
    putValue(SHORT_DESCRIPTION, Bundle.RunPlaceTip());
    refresh();
    WindowManager.getDefault().invokeWhenUIReady(() -> KnownHosts.refresh(() -> {}));
    choices.start();
  }

  @Override
  public void actionPerformed(ActionEvent event) {
    if (event.getSource() instanceof JButton button) {
      KnownHosts.refresh(
          () -> {
            JPopupMenu menu = new JPopupMenu();
            fill(menu);
            menu.show(button, 0, button.getHeight());
          });
    } else {
      KnownHosts.edit();
    }
  }

  @Override
  public Component getToolbarPresenter() {
    JButton button = new JButton(this);
    button.putClientProperty("html.disable", true);
    button.setIcon(UIManager.getIcon("Table.descendingSortIcon"));
    button.setHorizontalTextPosition(SwingConstants.LEADING);
    button.setFocusable(false);
    return button;
  }

  @Override
  public JMenuItem getMenuPresenter() {
    JMenu menu = new JMenu();
    Mnemonics.setLocalizedText(menu, Bundle.RunPlaceMenu());
    menu.addChangeListener(
        event -> {
          if (menu.isSelected() && !menu.isPopupMenuVisible()) {
            fill(menu.getPopupMenu());
          }
        });
    fill(menu.getPopupMenu());
    return menu;
  }

  private void fill(JPopupMenu menu) {
    menu.removeAll();
    Set<Optional<String>> places = new LinkedHashSet<>(KnownHosts.places());
    places.add(place());
    for (Optional<String> place : places) {
      JMenuItem item = new JRadioButtonMenuItem();
      item.putClientProperty("html.disable", true);
      item.setText(KnownHosts.caption(place));
      item.setSelected(place.equals(place()));
      item.setEnabled(choices.current().isPresent());
      item.addActionListener(
          event -> choices.current().ifPresent(current -> current.setHost(place)));
      menu.add(item);
    }
    menu.addSeparator();
    menu.add(Bundle.EditHosts()).addActionListener(event -> KnownHosts.edit());
  }

  private Optional<String> place() {
    return choices.current().flatMap(BuildChoices::host);
  }

  private void refresh() {
    putValue(NAME, KnownHosts.caption(place()));
    setEnabled(choices.current().isPresent());
  }
}
