package org.cudabeans.toolchain.run;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.cudabeans.toolchain.CudaException;

/** Reads the variables that a user sets for a run. */
public final class RunEnvironment {
  private static final Pattern ASSIGNMENT =
      Pattern.compile("(?:export\\s+)?([A-Za-z_]\\w*)\\s*=\\s*([^\\x00]*)");
  private static final Pattern REFERENCE =
      Pattern.compile("\\$(?:\\$|([A-Za-z_]\\w*)|\\{([A-Za-z_]\\w*)})");
  private static final int MAX_VALUE_LENGTH = 128 << 10;

  private RunEnvironment() {}

  /**
   * The variables of {@code lines}, one NAME=VALUE on each. $NAME and ${NAME} refer to an earlier
   * line or to {@code inherited}, and $$ is a dollar sign. Nothing is executed.
   */
  public static Map<String, String> expand(String lines, Map<String, String> inherited)
      throws CudaException {
    Map<String, String> set = new LinkedHashMap<>();
    for (String line :
        lines
            .lines()
            .map(String::strip)
            .filter(text -> !text.isEmpty() && !text.startsWith("#"))
            .toList()) {
      Matcher assignment = ASSIGNMENT.matcher(line);
      if (!assignment.matches()) {
        throw new CudaException("\"" + line + "\" is not of the form NAME=VALUE.");
      }
      String value =
          REFERENCE
              .matcher(assignment.group(2).replaceFirst("^\"(.*)\"$", "$1"))
              .replaceAll(
                  reference -> {
                    String name =
                        reference.group(1) != null ? reference.group(1) : reference.group(2);
                    return Matcher.quoteReplacement(
                        name == null
                            ? "$"
                            : set.getOrDefault(name, inherited.getOrDefault(name, "")));
                  });
      String name = assignment.group(1);
      if (value.length() > MAX_VALUE_LENGTH) {
        throw new CudaException(name + " is longer than the system's limit of 128 KB.");
      }
      // An empty entry in a search path means the working folder, which nobody asked for.
      set.put(
          name,
          name.endsWith("PATH") ? value.replaceAll(":{2,}", ":").replaceAll("^:|:$", "") : value);
    }
    return set;
  }
}
