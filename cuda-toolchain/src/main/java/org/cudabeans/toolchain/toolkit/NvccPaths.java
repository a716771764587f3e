package org.cudabeans.toolchain.toolkit;

import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The paths that nvcc cannot be given. It pastes them between double quotes into shell commands, so
 * a folder named {@code $(anything)} would be executed.
 */
public final class NvccPaths {
  private static final Pattern IN_FOLDER = Pattern.compile("[\"`\\p{Cntrl}]|\\$[({\\[]");
  private static final Pattern IN_ARGUMENT = Pattern.compile("[\"`$\\\\\\p{Cntrl}]|,(?=[^/]*$)");

  private NvccPaths() {}

  /** For a folder that holds sources, which nvcc itself puts before their names. */
  public static Optional<String> folderProblem(Path folder) {
    return problem(IN_FOLDER, folder);
  }

  /** For a source as it is written on nvcc's command line. */
  public static Optional<String> sourceProblem(Path source) {
    return problem(IN_ARGUMENT, source);
  }

  private static Optional<String> problem(Pattern forbidden, Path path) {
    Matcher found = forbidden.matcher(path.toString());
    if (!found.find()) {
      return Optional.empty();
    }
    String text =
        Character.isISOControl(found.group().charAt(0)) ? "control character" : found.group();
    return Optional.of("nvcc cannot handle the " + text + " in " + path + "; use another name.");
  }
}
