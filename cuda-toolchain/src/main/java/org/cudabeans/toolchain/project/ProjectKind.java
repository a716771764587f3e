package org.cudabeans.toolchain.project;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** How a folder is built, judged from its files' text alone. */
public enum ProjectKind {
  GENERATED("CudaBeans Makefile"),
  CLASSIC_SDK("Classic CUDA SDK"),
  MAKE("Makefile"),
  CMAKE("CMake"),
  SOURCES("Sources without a build file");

  private static final int BYTES_READ = 64 << 10;
  private static final Pattern CMAKE_PROJECT = Pattern.compile("(?im)^[ \\t]*project[ \\t]*\\(");

  private final String displayName;

  ProjectKind(String displayName) {
    this.displayName = displayName;
  }

  public String displayName() {
    return displayName;
  }

  public static ProjectKind of(Path folder) {
    Optional<Path> makefile = ProjectFiles.makefile(folder);
    String rules = makefile.map(file -> ProjectFiles.start(file, BYTES_READ)).orElse("");
    // A Makefile beside a CMakeLists.txt is often CMake's own, or only calls it.
    if (hasCmakeProject(folder)
        && (makefile.isEmpty() || rules.toLowerCase(Locale.ROOT).contains("cmake"))) {
      return CMAKE;
    }
    if (makefile.isEmpty()) {
      return SOURCES;
    }
    if (rules.contains("common.mk")
        && ProjectFiles.start(folder.resolve("common.mk"), 200).contains("written by CudaBeans")) {
      return GENERATED;
    }
    return ClassicSdk.of(folder).isPresent() ? CLASSIC_SDK : MAKE;
  }

  /** The list of a subfolder has no project() and cannot be configured alone. */
  static boolean hasCmakeProject(Path folder) {
    return CMAKE_PROJECT
        .matcher(ProjectFiles.start(folder.resolve(ProjectFiles.CMAKE_LISTS), BYTES_READ))
        .find();
  }

  public static boolean hasBuildFile(Path folder) {
    return ProjectFiles.makefile(folder).isPresent() || hasCmakeProject(folder);
  }
}
