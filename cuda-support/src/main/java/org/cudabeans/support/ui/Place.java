package org.cudabeans.support.ui;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import org.cudabeans.toolchain.template.NewProject;
import org.netbeans.spi.project.ui.support.ProjectChooser;

/** A project's name and location, as typed. */
public record Place(String name, String location) {
  /** An unused name in the folder where the user last made a project. Reads the disk. */
  public static Place suggestion() {
    Path location = ProjectChooser.getProjectsFolder().toPath();
    int number = 1;
    while (Files.exists(location.resolve("CudaProject" + number))) {
      number++;
    }
    return new Place("CudaProject" + number, location.toString());
  }

  /** Why no project can go there. Reads the disk. */
  public Optional<String> problem() {
    return NewProject.problem(location, name).map(this::withoutLocation);
  }

  /** A dialog's error line is too short to repeat the location. */
  public String withoutLocation(String message) {
    return message.replaceFirst("^" + Pattern.quote(location.strip()) + "/+", "");
  }

  /** Only meaningful when there is no {@link #problem}. */
  public Path folder() {
    return NewProject.folder(location, name);
  }
}
