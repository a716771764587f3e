package org.cudabeans.toolchain.build;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.project.Configured;
import org.cudabeans.toolchain.project.CudaProject;
import org.cudabeans.toolchain.project.Setting;
import org.cudabeans.toolchain.shadow.Shadow;
import org.cudabeans.toolchain.site.Site;
import org.cudabeans.toolchain.store.CacheKey;
import org.cudabeans.toolchain.store.Disk;
import org.cudabeans.toolchain.toolkit.MissingToolException;

/** All that a {@link BuildSystem} is told before any tool has been looked for. */
record BuildRequest(
    Workbench workbench,
    Site site,
    CudaProject project,
    BuildOptions options,
    Configured settings,
    Consumer<String> notices) {
  private static final int MAX_CACHED_PROJECTS = 100;
  private static final Pattern NAMES_ARCHITECTURE =
      Pattern.compile("(-arch|--gpu-architecture|-gencode|--generate-code)(=.*)?");

  /** Where the project's files are read. */
  Path folder() {
    return project.folder();
  }

  /** Where a folder or file of the project is when it is built. */
  Path there(Path local) throws CudaException {
    return site.mirror().there(local);
  }

  Path buildPlace() throws CudaException {
    return there(folder());
  }

  /** The settings, with the paths in them as the build sees them. */
  Configured settingsThere() throws CudaException {
    return new Configured(there(settings.folder()), settings.values());
  }

  Machine machine() throws CudaException {
    return site.machine();
  }

  Disk disk() throws CudaException {
    return site.disk();
  }

  Optional<String> program() {
    return options.program().or(() -> settings.text(Setting.PROGRAM));
  }

  List<String> nvccFlags() throws CudaException {
    List<String> flags = new ArrayList<>(settingsThere().nvccFlags());
    flags.addAll(options.nvccFlags());
    return flags;
  }

  boolean flagsNameArchitecture() throws CudaException {
    return nvccFlags().stream().anyMatch(NAMES_ARCHITECTURE.asMatchPredicate());
  }

  /** This project's own place in the cache, under a name without spaces. */
  Path cacheFolder() throws CudaException {
    Path own = site.cacheFolder().resolve("projects").resolve(new CacheKey().add(folder()).name());
    disk().useCacheEntry(own, MAX_CACHED_PROJECTS);
    return own;
  }

  Path make() throws CudaException {
    return MissingToolException.requireMake(site.program("make"), site.where());
  }

  Shadow shadow(Compilers compilers, boolean bridged) throws CudaException {
    return workbench
        .shadowToolkits(site)
        .prepare(compilers.tools(), options.target(), bridged, notices);
  }

  /** The collection's own nvcc, or for emu=1 the stand-in for it. */
  Path nvcc(Compilers compilers) throws CudaException {
    return options.isEmulated() ? shadow(compilers, false).nvcc() : compilers.toolkit().nvcc();
  }
}
