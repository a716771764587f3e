package org.cudabeans.support.project;

import java.beans.PropertyChangeListener;
import javax.swing.Icon;
import org.cudabeans.toolchain.project.CudaProject;
import org.netbeans.api.project.Project;
import org.netbeans.api.project.ProjectInformation;
import org.openide.util.ImageUtilities;

/** The project's name, which is its folder's, and its icon. Neither changes. */
final class Information implements ProjectInformation {
  private static final char ZERO_WIDTH_SPACE = 0x200B;

  private final Project project;
  private final String name;

  Information(Project project, CudaProject model) {
    this.project = project;
    name = model.name();
  }

  @Override
  public String getName() {
    return name;
  }

  /** NetBeans puts this into many labels, where an html tag would turn it into markup. */
  @Override
  public String getDisplayName() {
    return name.replaceAll("(?i)<(?=html)", "<" + ZERO_WIDTH_SPACE);
  }

  @Override
  public Icon getIcon() {
    return ImageUtilities.loadImageIcon(IdeProject.ICON, false);
  }

  @Override
  public Project getProject() {
    return project;
  }

  @Override
  public void addPropertyChangeListener(PropertyChangeListener listener) {}

  @Override
  public void removePropertyChangeListener(PropertyChangeListener listener) {}
}
