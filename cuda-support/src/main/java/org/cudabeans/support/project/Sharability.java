package org.cudabeans.support.project;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.netbeans.api.queries.SharabilityQuery;
import org.netbeans.spi.queries.SharabilityQueryImplementation2;
import org.openide.util.Utilities;

/** Keeps build output and private settings out of searches and version control. */
final class Sharability implements SharabilityQueryImplementation2 {
  static final List<String> BUILD_OUTPUT = List.of("bin", "obj");

  private final Path folder;

  Sharability(Path folder) {
    this.folder = folder;
  }

  @Override
  public SharabilityQuery.Sharability getSharability(URI uri) {
    Path file = Utilities.toFile(uri).toPath();
    Path settings = folder.resolve("nbproject/private");
    if (file.startsWith(settings)
        || BUILD_OUTPUT.stream().map(folder::resolve).anyMatch(file::startsWith)) {
      return SharabilityQuery.Sharability.NOT_SHARABLE;
    }
    return settings.startsWith(file)
        ? SharabilityQuery.Sharability.MIXED
        : SharabilityQuery.Sharability.SHARABLE;
  }
}
