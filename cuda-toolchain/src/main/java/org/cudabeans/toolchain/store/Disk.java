package org.cudabeans.toolchain.store;

import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.cudabeans.toolchain.CudaException;

/**
 * The files of the machine that builds. On another machine every call is a round trip, so those
 * that concern many files take them all at once.
 */
public interface Disk {
  /** In the same order. What is no readable file has no text. */
  List<String> texts(List<Path> files) throws CudaException;

  default String text(Path file) throws CudaException {
    return texts(List.of(file)).get(0);
  }

  /** As {@link Folders#list}. */
  List<Path> list(Path folder, String glob) throws CudaException;

  /** As {@link Folders#changeTime}, sorted, for those that exist. */
  Map<Path, FileTime> changeTimes(Collection<Path> paths) throws CudaException;

  default boolean exists(Path path) throws CudaException {
    return !changeTimes(List.of(path)).isEmpty();
  }

  /** The first that is an executable file. */
  Optional<Path> firstProgram(List<Path> files) throws CudaException;

  default boolean isProgram(Path file) throws CudaException {
    return firstProgram(List.of(file)).isPresent();
  }

  boolean isScript(Path file) throws CudaException;

  boolean isSameFile(Path one, Path other) throws CudaException;

  void createFolder(Path folder) throws CudaException;

  /** As {@link AtomicFiles#write}. */
  void write(Path file, String text) throws CudaException;

  void writeScript(Path file, String text) throws CudaException;

  /** Makes each link, and its folder, unless something of that name is there. */
  void link(Map<Path, Path> targetsByLink) throws CudaException;

  /** As {@link Folders#delete}. */
  void delete(List<Path> paths) throws CudaException;

  /** Notes that a folder of a cache is in use. A new one may displace all but {@code kept}. */
  void useCacheEntry(Path entry, int kept) throws CudaException;
}
