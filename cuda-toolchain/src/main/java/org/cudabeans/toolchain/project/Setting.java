package org.cudabeans.toolchain.project;

import java.util.Optional;

/** What a project, or one of its configurations, can set. */
public enum Setting {
  /** The name of a tool collection. */
  TOOL_COLLECTION("toolCollection", true),
  /** The path of an nvcc, which wins over a tool collection set at the same level. */
  NVCC("nvcc", false),
  /** The UUID of the GPU to build for and run on. */
  DEVICE("device", false),
  /** Whether device code may call across files (-rdc). */
  SEPARABLE_COMPILATION("separableCompilation", true),
  /** Folders to search for headers, as shell words. */
  INCLUDES("includes", true);

  private final String key;
  private final boolean shared;

  Setting(String key, boolean shared) {
    this.key = key;
    this.shared = shared;
  }

  /** Such as nvcc, or debug.nvcc for one configuration. */
  String key(Optional<Configuration> scope) {
    return scope.map(configuration -> configuration.key() + ".").orElse("") + key;
  }

  /** Whether it belongs in version control. */
  boolean isShared() {
    return shared;
  }
}
