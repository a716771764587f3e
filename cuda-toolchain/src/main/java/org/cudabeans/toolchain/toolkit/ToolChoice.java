package org.cudabeans.toolchain.toolkit;

import java.nio.file.Path;

/** Which tool collection a build should use. */
public sealed interface ToolChoice {
  ToolChoice DEFAULT = new Default();

  /** The user's default, or else the first that works. */
  record Default() implements ToolChoice {}

  /** By its name in the list of tool collections. */
  record Named(String name) implements ToolChoice {}

  /** A toolkit's folder or an nvcc, whether or not it is in the list. */
  record At(Path place) implements ToolChoice {}
}
