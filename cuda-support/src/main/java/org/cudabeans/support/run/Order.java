package org.cudabeans.support.run;

import java.nio.file.Path;
import java.util.Optional;

/**
 * What the user asked of a project.
 *
 * @param file the one that Run File or Compile File was chosen for
 */
record Order(Command command, Optional<Path> file) {}
