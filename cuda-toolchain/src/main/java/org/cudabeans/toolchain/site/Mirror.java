package org.cudabeans.toolchain.site;

import java.nio.file.Path;

/**
 * Where this machine's files lie on the one that builds: under their whole path, so that what leads
 * out of a project with ".." still holds.
 *
 * @param root the folder that stands for "/", or nothing for this machine itself
 */
public record Mirror(String root) {
  public static final Mirror SAME = new Mirror("");

  public Path there(Path local) {
    return root.isEmpty() ? local : Path.of(root + local);
  }

  /** Turns each mirrored path in the text into this machine's. */
  public String here(String text) {
    return root.isEmpty() ? text : text.replace(root + "/", "/");
  }
}
