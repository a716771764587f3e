package org.cudabeans.support.project;

import java.beans.PropertyChangeListener;
import java.beans.PropertyChangeSupport;
import java.util.List;
import java.util.stream.Stream;
import org.cudabeans.support.run.BuildChoices;
import org.cudabeans.toolchain.project.Configuration;
import org.netbeans.spi.project.ProjectConfiguration;
import org.netbeans.spi.project.ProjectConfigurationProvider;
import org.netbeans.spi.project.ui.CustomizerProvider;

/** Fills the toolbar's configuration box. */
final class Configurations implements ProjectConfigurationProvider<Configurations.Entry> {
  record Entry(Configuration configuration) implements ProjectConfiguration {
    @Override
    public String getDisplayName() {
      return configuration.displayName();
    }
  }

  // NetBeans compares entries by identity.
  private static final List<Entry> ENTRIES =
      Stream.of(Configuration.values()).map(Entry::new).toList();

  private final PropertyChangeSupport changes = new PropertyChangeSupport(this);
  private final BuildChoices choices;
  private final CustomizerProvider properties;

  Configurations(BuildChoices choices, CustomizerProvider properties) {
    this.properties = properties;
    this.choices = choices;
    choices.addChangeListener(
        event -> changes.firePropertyChange(PROP_CONFIGURATION_ACTIVE, null, null));
  }

  @Override
  public List<Entry> getConfigurations() {
    return ENTRIES;
  }

  @Override
  public Entry getActiveConfiguration() {
    return ENTRIES.stream()
        .filter(entry -> entry.configuration() == choices.configuration())
        .findAny()
        .orElse(ENTRIES.get(0));
  }

  @Override
  public void setActiveConfiguration(Entry entry) {
    choices.setConfiguration(entry.configuration());
  }

  @Override
  public boolean hasCustomizer() {
    return true;
  }

  @Override
  public void customize() {
    properties.showCustomizer();
  }

  @Override
  public boolean configurationsAffectAction(String command) {
    return true;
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
