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
    if (isPlain(cache.toString())) {
      return cache;
    }
    Path link = privateFolder(machine).resolve("cache");
    try {
      Folders.link(link, cache);
      return link;
    } catch (IOException e) {
      throw new CudaException("Cannot create " + link, e);
    }
  }

  /** A folder with a short and plain name, which is closed to other users. */
  public static Path privateFolder(Machine machine) throws CudaException {
    Path cache = machine.cacheFolder();
    Path folder = Path.of("/tmp", "cudabeans-" + new CacheKey().add(cache).name());
    try {
      Folders.create(cache);
      if (!Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
        Files.createDirectories(
            folder,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
      }
      if (!Files.getOwner(folder, LinkOption.NOFOLLOW_LINKS).equals(Files.getOwner(cache))) {
        throw new CudaException(
            folder + " belongs to another user; set XDG_CACHE_HOME to another path.");
      }
      return folder;
    } catch (IOException e) {
      throw new CudaException("Cannot create " + folder, e);
    }
  }

  /** Whether a path needs no quoting anywhere. */
  public static boolean isPlain(String path) {
    return PLAIN.matcher(path).matches();
  }
}
