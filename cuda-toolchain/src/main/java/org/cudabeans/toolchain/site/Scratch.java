package org.cudabeans.toolchain.site;

import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.store.Disk;

/** A new folder on a site, for the length of one step. */
public record Scratch(Disk disk, Path folder) implements AutoCloseable {
  public static Scratch on(Site site) throws CudaException {
    Path folder = site.cacheFolder().resolve("scratch").resolve(UUID.randomUUID().toString());
    site.disk().createFolder(folder);
    return new Scratch(site.disk(), folder);
  }

  @Override
  public void close() throws CudaException {
    disk.delete(List.of(folder));
  }
}
