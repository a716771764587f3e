package org.cudabeans.toolchain.toolkit;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A CUDA release such as 12.9. */
public record Release(int major, int minor) implements Comparable<Release> {
  /** The oldest release that CudaBeans builds with. */
  public static final Release OLDEST_SUPPORTED = new Release(12, 0);

  private static final Pattern IN_NVCC_VERSION =
      Pattern.compile("Cuda compilation tools, release (\\d{1,3})\\.(\\d{1,3})");

  /** Reads what {@code nvcc --version} prints. */
  static Optional<Release> ofNvccVersion(String output) {
    Matcher found = IN_NVCC_VERSION.matcher(output);
    return found.find()
        ? Optional.of(
            new Release(Integer.parseInt(found.group(1)), Integer.parseInt(found.group(2))))
        : Optional.empty();
  }

  /** Reads the driver API's encoding, in which 12090 is 12.9. */
  public static Release ofDriverVersion(int version) {
    return new Release(version / 1000, version % 1000 / 10);
  }

  public boolean isBefore(Release other) {
    return compareTo(other) < 0;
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
