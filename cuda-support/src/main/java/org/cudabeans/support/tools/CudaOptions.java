package org.cudabeans.support.tools;

import java.beans.PropertyChangeListener;
import java.beans.PropertyChangeSupport;
import javax.swing.JComponent;
import javax.swing.JTabbedPane;
import org.cudabeans.support.hosts.HostsPage;
import org.jspecify.annotations.Nullable;
import org.netbeans.spi.options.OptionsPanelController;
import org.openide.util.HelpCtx;
import org.openide.util.Lookup;
import org.openide.util.NbBundle.Messages;

/** Tools > Options > CUDA. */
@OptionsPanelController.TopLevelRegistration(
    id = CudaOptions.ID,
    categoryName = "#OptionsCategory",
    iconBase = "org/cudabeans/support/tools/options.svg",
    keywords = "#OptionsKeywords",
    keywordsCategory = CudaOptions.ID,
    position = 700)
@Messages({
  "OptionsCategory=CUDA",
  "OptionsKeywords=CUDA,nvcc,toolkit,tool collection,host compiler,g++,gcc,clang,make,gdb,GPU,host,ssh,remote,Slurm",
  "CollectionsTab=Tool Collections",
  "HostsTab=Hosts"
})
public final class CudaOptions extends OptionsPanelController {
  static final String ID = "CUDA";

  private final PropertyChangeSupport changes = new PropertyChangeSupport(this);
  private final CollectionsModel model = new CollectionsModel();
  private final HostsPage hosts = new HostsPage(this::announce);
  private @Nullable JTabbedPane tabs;

  public CudaOptions() {
    model.addChangeListener(event -> announce());
  }

  private void announce() {
    // The hosts' page calls this while it is being made.
    if (tabs != null) {
      changes.firePropertyChange(PROP_CHANGED, null, isChanged());
      changes.firePropertyChange(PROP_VALID, null, isValid());
    }
  }

  @Override
  public JComponent getComponent(Lookup masterLookup) {
    if (tabs == null) {
      tabs = new JTabbedPane();
      tabs.addTab(Bundle.CollectionsTab(), new CollectionsPage(model));
      tabs.addTab(Bundle.HostsTab(), hosts);
    }
    return tabs;
  }

  @Override
  protected void setCurrentSubcategory(String subpath) {
    if (tabs != null) {
      tabs.setSelectedIndex(subpath.equals("Hosts") ? 1 : 0);
    }
  }

  @Override
  public void update() {
    model.reload();
    hosts.reload();
  }

  @Override
  public void applyChanges() {
    if (model.isChanged()) {
      model.save();
    }
    hosts.save();
  }

  @Override
  public void cancel() {
    if (model.isChanged()) {
      model.discard();
    }
  }

  @Override
  public boolean isValid() {
    return hosts.canBeSaved();
  }

  @Override
  public boolean isChanged() {
    return model.isChanged() || hosts.isChanged();
  }

  @Override
  public HelpCtx getHelpCtx() {
    return HelpCtx.DEFAULT_HELP;
  }

  @Override
  public void addPropertyChangeListener(PropertyChangeListener listener) {
    changes.addPropertyChangeListener(listener);
  }

  @Override
  public void removePropertyChangeListener(PropertyChangeListener listener) {
    changes.removePropertyChangeListener(listener);
  }
}
