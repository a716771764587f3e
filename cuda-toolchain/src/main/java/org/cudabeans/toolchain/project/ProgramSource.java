package org.cudabeans.toolchain.project;

import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.store.Folders;

/** Relates one source file to the programs of the project in {@code folder}, for Run File. */
public record ProgramSource(Path folder, Path file) {
  public boolean hasMain() {
    return SourceText.read(file).hasMain();
  }

  /** Whether another source of the project has a main function. */
  public boolean hasRivals() throws CudaException {
    return ProjectFiles.sources(folder, skipped -> false).stream()
        .filter(source -> ProjectFiles.isUnit(source) && !source.equals(file))
        .anyMatch(source -> SourceText.read(source).hasMain());
  }

  /** The program that is named after the file or, for a main.cu, after its folder. */
  public Optional<String> programAmong(Set<String> names) {
    String stem = ProjectFiles.stem(file);
    Path home = Folders.parent(file);
    return Stream.of(
            folder.relativize(file).toString(),
            folder.relativize(home.resolve(stem)).toString(),
            stem,
            stem.equalsIgnoreCase("main") ? String.valueOf(home.getFileName()) : stem)
        .filter(names::contains)
        .findFirst();
  }
}
