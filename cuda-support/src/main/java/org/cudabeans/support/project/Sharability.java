package org.cudabeans.support.project;

import java.net.URI;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.cudabeans.toolchain.project.BuildProducts;
import org.cudabeans.toolchain.store.Folders;
import org.netbeans.api.queries.SharabilityQuery;
import org.netbeans.spi.queries.SharabilityQueryImplementation2;
import org.openide.util.Utilities;

/** Keeps build output and private settings out of searches and version control. */
final class Sharability implements SharabilityQueryImplementation2 {
  private final Path folder;

  Sharability(Path folder) {
    this.folder = folder;
  }

  @Override
  public SharabilityQuery.Sharability getSharability(URI uri) {
    Path file = Utilities.toFile(uri).toPath();
    boolean output =
        Stream.iterate(file, this::isInside, Folders::parent).anyMatch(BuildProducts::isFolder);
    return output || file.startsWith(folder.resolve("nbproject/private"))
        ? SharabilityQuery.Sharability.NOT_SHARABLE
        : SharabilityQuery.Sharability.UNKNOWN;
  }

  private boolean isInside(Path file) {
    return file.startsWith(folder) && !file.equals(folder);
  }
}
