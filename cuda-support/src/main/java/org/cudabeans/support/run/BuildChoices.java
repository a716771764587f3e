package org.cudabeans.support.run;

import java.util.Optional;
import java.util.concurrent.Future;
import javax.swing.event.ChangeListener;
import org.cudabeans.support.ui.Dialogs;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.build.BuildOptions;
import org.cudabeans.toolchain.project.Configuration;
import org.cudabeans.toolchain.project.ProjectSettings;
import org.cudabeans.toolchain.project.Target;
import org.cudabeans.toolchain.toolkit.ToolChoice;
import org.openide.awt.StatusDisplayer;
import org.openide.util.ChangeSupport;
import org.openide.util.RequestProcessor;

/**
 * A project's emu=1 toggle, host and configuration. The project's settings are the truth; this is
 * the copy that the toolbar shows. No method blocks, and listeners are called on any thread.
 */
public final class BuildChoices {
  /** One thread, so that a build sees every choice made before it. */
  private final RequestProcessor disk = new RequestProcessor(BuildChoices.class);

  private final ChangeSupport changes = new ChangeSupport(this);
  private final ProjectSettings settings;
  private volatile Target target = Target.GPU;
  private volatile Configuration configuration = Configuration.RELEASE;

  private volatile Optional<String> host = Optional.empty();

  public BuildChoices(ProjectSettings settings) {
    this.settings = settings;
  }

  public boolean isEmulated() {
    return target == Target.EMULATOR;
  }

  public Configuration configuration() {
    return configuration;
  }

  /** Empty for this machine, which is where the emulator runs. */
  public Optional<String> host() {
    return host.filter(any -> !isEmulated());
  }

  /** A host switches emu=1 off. Back here, it is on again unless a GPU can be used. */
  public void setHost(Optional<String> chosen) {
    disk.execute(
        () ->
            save(
                () -> {
                  if (chosen.isPresent() || host().isPresent()) {
                    settings.setTarget(chosen.isPresent() ? Target.GPU : defaultTarget());
                  }
                  settings.setHost(chosen);
                }));
  }

  public void setTarget(Target chosen) {
    show(chosen, host, configuration);
    disk.execute(() -> save(() -> settings.setTarget(chosen)));
  }

  public void setConfiguration(Configuration chosen) {
    show(target, host, chosen);
    disk.execute(() -> save(() -> settings.setConfiguration(chosen)));
  }

  /** Reads the settings in the background. */
  public void loadLater() {
    disk.execute(this::loadOrReport);
  }

  record Chosen(BuildOptions options, Optional<String> host) {}

  /** What a build that starts now must use. Fails with a {@link CudaException}. */
  Future<Chosen> options() {
    return disk.submit(this::load);
  }

  public void addChangeListener(ChangeListener listener) {
    changes.addChangeListener(listener);
  }

  public void removeChangeListener(ChangeListener listener) {
    changes.removeChangeListener(listener);
  }

  private Chosen load() throws CudaException {
    Optional<Target> chosen = settings.target();
    Target effective = chosen.isPresent() ? chosen.get() : defaultTarget();
    BuildOptions options = new BuildOptions(effective, settings.configuration());
    Optional<String> stored = settings.host();
    show(effective, stored, options.configuration());
    return new Chosen(options, stored.filter(any -> effective == Target.GPU));
  }

  /** The nvcc that a project names is its own code, so it is not run before trust. */
  private Target defaultTarget() throws CudaException {
    Workbench workbench = Workbench.shared();
    ToolChoice own = settings.tools(settings.configuration());
    boolean usable = own.equals(ToolChoice.DEFAULT) || workbench.trust().covers(settings.folder());
    return workbench.defaultTarget(usable ? own : ToolChoice.DEFAULT).target();
  }

  private void loadOrReport() {
    try {
      load();
    } catch (CudaException e) {
      // The next build says it again, in the Output window.
      StatusDisplayer.getDefault().setStatusText(e.getMessage());
    }
  }

  private interface Change {
    void write() throws CudaException;
  }

  private void save(Change change) {
    try {
      change.write();
    } catch (CudaException e) {
      Dialogs.showError(e);
    }
    loadOrReport();
  }

  private void show(Target newTarget, Optional<String> newHost, Configuration newConfiguration) {
    boolean changed =
        newTarget != target || !newHost.equals(host) || newConfiguration != configuration;
    target = newTarget;
    host = newHost;
    configuration = newConfiguration;
    if (changed) {
      changes.fireChange();
    }
  }
}
