package org.cudabeans.support.properties;

import javax.swing.Action;
import org.netbeans.api.project.Project;
import org.netbeans.spi.project.ui.CustomizerProvider;
import org.netbeans.spi.project.ui.support.ProjectActionPerformer;
import org.netbeans.spi.project.ui.support.ProjectSensitiveActions;
import org.openide.awt.ActionID;
import org.openide.awt.ActionRegistration;
import org.openide.util.NbBundle.Messages;

/**
 * File &gt; Project Properties. NetBeans' own entry disables itself after every change of focus.
 */
public final class PropertiesAction implements ProjectActionPerformer {
  private PropertiesAction() {}

  @ActionID(category = "Project", id = "org.cudabeans.support.properties.PropertiesAction")
  @ActionRegistration(displayName = "#ProjectPropertiesItem", lazy = false)
  @Messages("ProjectPropertiesItem=Project Proper&ties")
  public static Action create() {
    return ProjectSensitiveActions.projectSensitiveAction(
        new PropertiesAction(), Bundle.ProjectPropertiesItem(), null);
  }

  @Override
  public boolean enable(Project project) {
    return project.getLookup().lookup(CustomizerProvider.class) != null;
  }

  @Override
  public void perform(Project project) {
    project.getLookup().lookup(CustomizerProvider.class).showCustomizer();
  }
}
