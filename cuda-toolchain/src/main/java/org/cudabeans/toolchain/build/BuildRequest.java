package org.cudabeans.toolchain.build;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.host.PlainCache;
import org.cudabeans.toolchain.project.Configured;
import org.cudabeans.toolchain.project.CudaProject;
import org.cudabeans.toolchain.project.Setting;
import org.cudabeans.toolchain.shadow.Shadow;
import org.cudabeans.toolchain.store.CacheKey;
import org.cudabeans.toolchain.store.Folders;

/** All that a {@link BuildSystem} is told before any tool has been looked for. */
record BuildRequest(
    Workbench workbench,
    CudaProject project,
    BuildOptions options,
    Configured settings,
    Consumer<String> notices) {
  private static final int MAX_CACHED_PROJECTS = 100;
  private static final Pattern NAMES_ARCHITECTURE =
      Pattern.compile("(-arch|--gpu-architecture|-gencode|--generate-code)(=.*)?");

  Path folder() {
    return project.folder();
  }

  Machine machine() {
    return workbench.machine();
  }

  Optional<String> program() {
    return options.program().or(() -> settings.text(Setting.PROGRAM));
  }

  List<String> nvccFlags() throws CudaException {
    List<String> flags = new ArrayList<>(settings.nvccFlags());
    flags.addAll(options.nvccFlags());
    return flags;
  }

  boolean flagsNameArchitecture() throws CudaException {
    return nvccFlags().stream().anyMatch(NAMES_ARCHITECTURE.asMatchPredicate());
  }

  /** This project's own place in the cache, under a name without spaces. */
  Path cacheFolder() throws CudaException {
    Path projects = PlainCache.of(machine()).resolve("projects");
    Path own = projects.resolve(new CacheKey().add(folder()).name());
    try {
      boolean known = Files.isDirectory(own);
      Files.setLastModifiedTime(Folders.create(own), FileTime.from(Instant.now()));
      if (!known) {
        Folders.keepNewest(projects, MAX_CACHED_PROJECTS);
      }
    } catch (IOException e) {
      throw new CudaException("Cannot use the cache in " + projects, e);
    }
    return own;
  }

  Path make() throws CudaException {
    return workbench.toolCollections().make();
  }

  Shadow shadow(Compilers compilers, boolean bridged) throws CudaException {
    return workbench
        .shadowToolkits()
        .prepare(compilers.tools(), options.target(), bridged, notices);
  }

  /** The collection's own nvcc, or for emu=1 the stand-in for it. */
  Path nvcc(Compilers compilers) throws CudaException {
    return options.isEmulated() ? shadow(compilers, false).nvcc() : compilers.toolkit().nvcc();
  }
}
