package org.cudabeans.toolchain.commands;

import java.util.List;
import java.util.regex.Pattern;

/**
 * The values of nvcc's list options, such as -D. It takes off one layer of backslashes as it splits
 * them at commas, and the shell that it starts takes off another.
 */
public final class NvccLists {
  private NvccLists() {}

  /** What to give nvcc so that the compiler gets exactly {@code item}. */
  public static String escape(String item) {
    return item.replaceAll("[\\\\$`]", "\\\\$0").replaceAll("[\\\\,]", "\\\\$0");
  }

  /** The items that the compiler gets. */
  public static List<String> split(String value) {
    return Pattern.compile("(?s)(?:[^\\\\,]++|\\\\.)++")
        .matcher(value)
        .results()
        .map(
            item -> item.group().replaceAll("(?s)\\\\(.)", "$1").replaceAll("\\\\([\\\\$`])", "$1"))
        .toList();
  }
}
