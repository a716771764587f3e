package org.cudabeans.support.wizard;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.cudabeans.toolchain.template.NewProject;
import org.cudabeans.toolchain.template.Template;
import org.netbeans.spi.project.ui.support.ProjectChooser;

/** What the wizard's form says, as typed. */
record ProjectRequest(String name, String location, Template template) {
  static final ProjectRequest EMPTY = new ProjectRequest("", "", Template.VECTOR_ADD);

  /** An unused name in the folder where the user last made a project. Reads the disk. */
  static ProjectRequest suggestion() {
    Path location = ProjectChooser.getProjectsFolder().toPath();
    int number = 1;
    while (Files.exists(location.resolve("CudaProject" + number))) {
      number++;
    }
    return new ProjectRequest("CudaProject" + number, location.toString(), EMPTY.template());
  }

  /** Why the project cannot be made. Reads the disk. */
  Optional<String> problem() {
    return NewProject.problem(location, name);
  }

  /** Only meaningful when there is no {@link #problem}. */
  Path folder() {
    return NewProject.folder(location, name);
  }
}
