package org.cudabeans.toolchain.store;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.cudabeans.toolchain.CudaException;

/** This machine's files. */
public final class LocalDisk implements Disk {
  @Override
  public List<String> texts(List<Path> files) {
    return files.stream().map(LocalDisk::read).toList();
  }

  private static String read(Path file) {
    try {
      return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
    } catch (IOException unreadable) {
      return "";
    }
  }

  @Override
  public List<Path> list(Path folder, String glob) {
    return Folders.list(folder, glob);
  }

  @Override
  public Map<Path, FileTime> changeTimes(Collection<Path> paths) {
    Map<Path, FileTime> times = new TreeMap<>();
    for (Path path : paths) {
      try {
        times.put(path, Folders.changeTime(path));
      } catch (IOException absent) {
        // It is left out.
      }
    }
    return times;
  }

  @Override
  public Optional<Path> firstProgram(List<Path> files) {
    return files.stream().filter(Files::isRegularFile).filter(Files::isExecutable).findFirst();
  }

  @Override
  public boolean isScript(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return in.read() == '#' && in.read() == '!';
    } catch (IOException unreadable) {
      return false;
    }
  }

  @Override
  public boolean isSameFile(Path one, Path other) {
    try {
      return Files.isSameFile(one, other);
    } catch (IOException absent) {
      return false;
    }
  }

  @Override
  public void createFolder(Path folder) throws CudaException {
    change(folder, () -> Folders.create(folder));
  }

  @Override
  public void write(Path file, String text) throws CudaException {
    change(file, () -> AtomicFiles.write(file, text));
  }

  @Override
  public void writeScript(Path file, String text) throws CudaException {
    change(file, () -> AtomicFiles.writeScript(file, text));
  }

  @Override
  public void link(Map<Path, Path> targetsByLink) throws CudaException {
    for (Map.Entry<Path, Path> link : targetsByLink.entrySet()) {
      createFolder(Folders.parent(link.getKey()));
      change(link.getKey(), () -> Folders.link(link.getKey(), link.getValue()));
    }
  }

  @Override
  public void delete(List<Path> paths) throws CudaException {
    for (Path path : paths) {
      change(path, () -> Folders.delete(path));
    }
  }

  @Override
  public void useCacheEntry(Path entry, int kept) throws CudaException {
    boolean known = Files.isDirectory(entry);
    change(
        entry,
        () -> Files.setLastModifiedTime(Folders.create(entry), FileTime.from(Instant.now())));
    if (!known) {
      change(entry, () -> Folders.keepNewest(Folders.parent(entry), kept));
    }
  }

  private interface Change {
    void make() throws IOException;
  }

  private static void change(Path path, Change change) throws CudaException {
    try {
      change.make();
    } catch (IOException e) {
      throw new CudaException("Cannot write " + path, e);
    }
  }
}
