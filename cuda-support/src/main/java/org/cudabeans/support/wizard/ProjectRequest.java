package org.cudabeans.support.wizard;

import java.nio.file.Path;
import java.util.Optional;
import org.cudabeans.toolchain.CudaException;

/** What a wizard's form says at one moment, as typed. Both methods touch the disk. */
interface ProjectRequest {
  /** A new project, and the file to show first. */
  record Created(Path folder, Optional<Path> mainSource) {}

  /** Why the project cannot be made. */
  Optional<String> problem();

  /** Only for a request without a {@link #problem}. */
  Created create() throws CudaException;
}
