package org.cudabeans.support.project;

import java.beans.PropertyChangeListener;
import javax.swing.Icon;
import javax.swing.plaf.basic.BasicHTML;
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

  /** NetBeans puts this into many labels, and Swing renders one that starts with an html tag. */
  @Override
  public String getDisplayName() {
    return BasicHTML.isHTMLString(name) ? ZERO_WIDTH_SPACE + name : name;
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
