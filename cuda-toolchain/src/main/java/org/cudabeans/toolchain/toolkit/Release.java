package org.cudabeans.toolchain.toolkit;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A CUDA release such as 12.9. */
public record Release(int major, int minor) implements Comparable<Release> {
  /** The oldest release that CudaBeans builds with. */
  public static final Release OLDEST_SUPPORTED = new Release(12, 0);

  /** The first match of a pattern whose two groups are the major and minor number. */
  static Optional<Release> find(Pattern pattern, String text) {
    Matcher found = pattern.matcher(text);
    return found.find()
        ? Optional.of(
            new Release(Integer.parseInt(found.group(1)), Integer.parseInt(found.group(2))))
        : Optional.empty();
  }

  /** Reads the encoding of CUDA's APIs and headers, in which 12090 is 12.9. */
  public static Release ofApiVersion(int version) {
    return new Release(version / 1000, version % 1000 / 10);
  }

  public boolean isBefore(Release other) {
    return compareTo(other) < 0;
  }

  public boolean isSupported() {
    return !isBefore(OLDEST_SUPPORTED);
  }

  @Override
  public int compareTo(Release other) {
    return major != other.major
        ? Integer.compare(major, other.major)
        : Integer.compare(minor, other.minor);
  }

  @Override
  public String toString() {
    return major + "." + minor;
  }
}
