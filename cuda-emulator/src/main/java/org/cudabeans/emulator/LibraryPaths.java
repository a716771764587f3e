package org.cudabeans.emulator;

import java.util.regex.Pattern;

/**
 * Tells the toolkit's and the system's files, and those that nvcc generates, from the user's. It
 * goes by the path alone, since the file may be on another machine.
 */
public final class LibraryPaths {
  /** The runtime reads this too, so it must also be a POSIX expression, with no backslash. */
  public static final String EXPRESSION =
      String.join(
          "|",
          "^/usr/include/",
          "/include/(c[+][+]|cccl|cub|thrust|cuda/std|cooperative_groups|crt)/",
          "/targets/[^/]*-linux/include/",
          "^/(usr/local|usr/lib|opt)/cuda/include/",
          "/(cuda|CUDA)[-/][0-9]+[.][0-9][^/]*/include/",
          "-packages/nvidia/",
          "/cudabeans/shadow-toolkits/",
          "/tmpxft_",
          "[.]stub[.]c(:|$)");

  private static final Pattern PATTERN = Pattern.compile(EXPRESSION);

  private LibraryPaths() {}

  public static boolean includes(String file) {
    return PATTERN.matcher(file).find();
  }
}
