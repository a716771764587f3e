package org.cudabeans.support.project;

import java.awt.EventQueue;
import java.util.Optional;
import javax.swing.Action;
import javax.swing.event.ChangeListener;
import org.cudabeans.support.run.BuildChoices;
import org.jspecify.annotations.Nullable;
import org.netbeans.api.project.Project;
import org.netbeans.spi.project.ui.support.MainProjectSensitiveActions;
import org.netbeans.spi.project.ui.support.ProjectActionPerformer;

/** Follows the choices of the project that F6 would run. It stays on the event thread. */
final class MainChoices {
  private final Runnable listener;
  private final ChangeListener onChange;

  /** Never shown: it is how NetBeans tells which project its own Run action applies to. */
  private final Action projectTracker =
      MainProjectSensitiveActions.mainProjectSensitiveAction(new Tracker(), "", null);

  private @Nullable BuildChoices choices;

  MainChoices(Runnable listener) {
    this.listener = listener;
    onChange = event -> EventQueue.invokeLater(listener);
  }

  /** Call it last in the owner's constructor, which NetBeans may run on another thread. */
  void start() {
    projectTracker.addPropertyChangeListener(
        event -> {
          if ("enabled".equals(event.getPropertyName()) && !projectTracker.isEnabled()) {
            follow(null);
          }
        });
    // The tracker starts listening when it is first asked.
    EventQueue.invokeLater(
        () -> {
          if (!projectTracker.isEnabled()) {
            follow(null);
          }
        });
  }

  Optional<BuildChoices> current() {
    return Optional.ofNullable(choices);
  }

  private void follow(@Nullable BuildChoices next) {
    if (choices != null) {
      choices.removeChangeListener(onChange);
    }
    choices = next;
    if (next != null) {
      next.addChangeListener(onChange);
    }
    listener.run();
  }

  private final class Tracker implements ProjectActionPerformer {
    @Override
    public boolean enable(Project project) {
      BuildChoices found = project.getLookup().lookup(BuildChoices.class);
      EventQueue.invokeLater(() -> follow(found));
      return found != null;
    }

    @Override
    public void perform(Project project) {}
  }
}
