package org.cudabeans.toolchain.build;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.plan.Outcome;
import org.cudabeans.toolchain.plan.Plan;
import org.cudabeans.toolchain.project.Setting;
import org.cudabeans.toolchain.site.Site;

/** The configure presets of a CMake project. */
public final class CMakePresets {
  private static final Pattern LISTED = Pattern.compile("(?m)^ +\"([^\"\\n]+)\"");

  private CMakePresets() {}

  static List<Path> files(Path folder) {
    return Stream.of("CMakePresets.json", "CMakeUserPresets.json")
        .map(folder::resolve)
        .filter(Files::isRegularFile)
        .toList();
  }

  /** Those that apply to this system. CMake lists them without running any of the project. */
  public static List<String> names(Path folder, Site site) throws CudaException {
    Optional<Path> cmake = site.program("cmake");
    return cmake.isPresent() ? names(folder, site, cmake.get()) : List.of();
  }

  private static List<String> names(Path folder, Site site, Path cmake) throws CudaException {
    if (files(folder).isEmpty()) {
      return List.of();
    }
    Outcome listing =
        site.ask(
            new Plan(
                List.of(cmake.toString(), "--list-presets"), site.mirror().there(folder), Map.of()),
            Duration.ofSeconds(30));
    if (!listing.succeeded()) {
      throw new CudaException(
          listing.output().strip()
              + " (Setting the CMake preset to \"none\" builds without presets.)");
    }
    return LISTED.matcher(listing.output()).results().map(found -> found.group(1)).toList();
  }

  /**
   * The one that was set; else the first named after the configuration, "default", or the first.
   */
  static Optional<String> choose(BuildRequest request, Path cmake) throws CudaException {
    Optional<String> set = request.settings().text(Setting.CMAKE_PRESET);
    if (set.isPresent()) {
      return set.filter(name -> !name.equalsIgnoreCase("none"));
    }
    List<String> names = names(request.folder(), request.site(), cmake);
    return Stream.of(request.options().configuration().key(), "default", "")
        .flatMap(
            part -> names.stream().filter(name -> name.toLowerCase(Locale.ROOT).contains(part)))
        .findFirst();
  }
}
