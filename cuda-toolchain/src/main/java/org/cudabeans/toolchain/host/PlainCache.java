package org.cudabeans.toolchain.host;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.regex.Pattern;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.store.CacheKey;
import org.cudabeans.toolchain.store.Folders;

/** The cache folder under a name that survives make and other people's unquoted recipes. */
public final class PlainCache {
  private static final Pattern PLAIN = Pattern.compile("[\\p{L}\\p{N}_./+-]+");

  private PlainCache() {}

  /** A link in a private temporary folder stands in for a path with spaces or the like. */
  public static Path of(Machine machine) throws CudaException {
    Path cache = machine.cacheFolder();
    if (PLAIN.matcher(cache.toString()).matches()) {
      return cache;
    }
    Path links = Path.of("/tmp", "cudabeans-" + new CacheKey().add(cache).name());
    try {
      Folders.create(cache);
      if (!Files.exists(links, LinkOption.NOFOLLOW_LINKS)) {
        Files.createDirectories(
            links,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
      }
      if (!Files.getOwner(links, LinkOption.NOFOLLOW_LINKS).equals(Files.getOwner(cache))) {
        throw new CudaException(
            links + " belongs to another user; set XDG_CACHE_HOME to a path without spaces.");
      }
      Folders.link(links.resolve("cache"), cache);
      return links.resolve("cache");
    } catch (IOException e) {
      throw new CudaException("Cannot create " + links, e);
    }
  }
}
