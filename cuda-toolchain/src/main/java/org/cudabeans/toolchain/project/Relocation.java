package org.cudabeans.toolchain.project;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.store.Folders;
import org.cudabeans.toolchain.template.NewProject;

/**
 * Moves or copies a project's folder whole: hidden files, links as links, permissions, and the
 * dates by which make tells emu=1 outputs. Never overwrites. Trust goes along.
 */
public record Relocation(Path from, Path to) {
  /** Why it cannot be done. */
  public Optional<String> problem() {
    if (Files.exists(to, NOFOLLOW_LINKS)) {
      return Optional.of(to + " already exists.");
    }
    boolean inside =
        Stream.iterate(to, folder -> folder != null, Path::getParent).anyMatch(this::isSource);
    return inside
        ? Optional.of("Choose a location outside the project's own folder.")
        : NewProject.problem(to);
  }

  public void move(Trust trust) throws CudaException {
    carryOut(trust, "move", this::moveFolder);
  }

  public void copy(Trust trust) throws CudaException {
    carryOut(trust, "copy", () -> copyTree(from.toRealPath()));
  }

  private interface Transfer {
    void run() throws IOException;
  }

  private void carryOut(Trust trust, String verb, Transfer transfer) throws CudaException {
    Optional<String> problem = problem();
    if (problem.isPresent()) {
      throw new CudaException(problem.get());
    }
    boolean trusted = trust.covers(from);
    try {
      Folders.create(Folders.parent(to));
      transfer.run();
    } catch (IOException e) {
      throw new CudaException("Cannot " + verb + " " + from + " to " + to, e);
    }
    if (trusted) {
      trust.grant(to);
    }
  }

  private void moveFolder() throws IOException {
    try {
      Files.move(from, to, ATOMIC_MOVE);
    } catch (AtomicMoveNotSupportedException otherFileSystem) {
      copyTree(from.toRealPath());
      Folders.delete(from);
    }
  }

  /** Leaves no half copy behind. */
  private void copyTree(Path source) throws IOException {
    Files.copy(source, to, COPY_ATTRIBUTES);
    boolean complete = false;
    try (Stream<Path> entries = Files.walk(source).skip(1)) {
      for (Path entry : entries.toList()) {
        Files.copy(entry, to.resolve(source.relativize(entry)), NOFOLLOW_LINKS, COPY_ATTRIBUTES);
      }
      complete = true;
    } catch (UncheckedIOException e) {
      throw e.getCause();
    } finally {
      if (!complete) {
        Folders.delete(to);
      }
    }
  }

  private boolean isSource(Path folder) {
    try {
      return Files.isSameFile(folder, from);
    } catch (IOException absent) {
      return false;
    }
  }
}
