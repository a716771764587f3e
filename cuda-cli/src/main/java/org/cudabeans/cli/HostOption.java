package org.cudabeans.cli;

import java.util.Optional;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.site.Site;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that moves a command to a host. */
final class HostOption {
  @Option(
      names = "--host",
      paramLabel = "NAME",
      description = "Work on this ssh host, with its tools and GPUs.")
  @Nullable String name;

  Site site() throws CudaException {
    return Workbench.shared().site(Optional.ofNullable(name), Optional.empty());
  }
}
