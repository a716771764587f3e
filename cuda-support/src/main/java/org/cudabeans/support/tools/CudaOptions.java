package org.cudabeans.support.tools;

import java.beans.PropertyChangeListener;
import java.beans.PropertyChangeSupport;
import javax.swing.JComponent;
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
  "OptionsKeywords=CUDA,nvcc,toolkit,tool collection,host compiler,g++,gcc,clang,make,gdb,GPU"
})
public final class CudaOptions extends OptionsPanelController {
  static final String ID = "CUDA";

  private final PropertyChangeSupport changes = new PropertyChangeSupport(this);
  private final CollectionsModel model = new CollectionsModel();
  private @Nullable CollectionsPage page;

  public CudaOptions() {
    model.addChangeListener(event -> changes.firePropertyChange(PROP_CHANGED, null, isChanged()));
  }

  @Override
  public JComponent getComponent(Lookup masterLookup) {
    if (page == null) {
      page = new CollectionsPage(model);
    }
    return page;
  }

  @Override
  public void update() {
    model.reload();
  }

  @Override
  public void applyChanges() {
    if (model.isChanged()) {
      model.save();
    }
  }

  @Override
  public void cancel() {
    if (model.isChanged()) {
      model.discard();
    }
  }

  @Override
  public boolean isValid() {
    return true;
  }

  @Override
  public boolean isChanged() {
    return model.isChanged();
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
