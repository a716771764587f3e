package org.cudabeans.toolchain.project;

import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.cudabeans.toolchain.store.Folders;

/** The part of NVIDIA's SDK (releases 2 to 4) that a project's Makefile includes. */
public record ClassicSdk(Path common) {
  public static Optional<ClassicSdk> of(Path projectFolder) {
    return ProjectFiles.makefile(projectFolder).stream()
        .flatMap(file -> MakefileText.read(file).includes().stream())
        .filter(included -> included.endsWith("common.mk"))
        .filter(
            included ->
                Stream.of("CUDA_INSTALL_PATH", "CUFILES", "EXECUTABLE")
                    .allMatch(ProjectFiles.text(included)::contains))
        .map(included -> new ClassicSdk(Folders.parent(included)))
        .findFirst();
  }

  /** The second library of releases 3 and 4; it need not exist. */
  public Path shared() {
    return common.resolve("../../shared").normalize();
  }
}
