package org.cudabeans.toolchain.project;

import java.util.Locale;

/** The choices of the configuration box. */
public enum Configuration {
  RELEASE("Release"),
  DEBUG("Debug");

  private final String displayName;

  Configuration(String displayName) {
    this.displayName = displayName;
  }

  public String displayName() {
    return displayName;
  }

  /** The name in settings and in output folders. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}
