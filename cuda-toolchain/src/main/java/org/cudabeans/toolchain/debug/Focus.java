package org.cudabeans.toolchain.debug;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.cudabeans.toolchain.CudaException;

/** A CUDA thread. Each part is as in "(2,0,0)". */
public record Focus(String block, String thread) {
  private static final Pattern SHOWN =
      Pattern.compile("block (\\([\\d,]+\\)), thread (\\([\\d,]+\\))");

  /** Takes what a user typed: one to three numbers each, with or without brackets. */
  public static Focus typed(String block, String thread) throws CudaException {
    return new Focus(index(block), index(thread));
  }

  static Optional<Focus> in(String text) {
    return SHOWN
        .matcher(text)
        .results()
        .findFirst()
        .map(found -> new Focus(found.group(1), found.group(2)));
  }

  private static String index(String typed) throws CudaException {
    List<String> numbers = List.of(typed.replaceAll("[(),]", " ").strip().split("\\s+", -1));
    if (numbers.size() > 3 || !numbers.stream().allMatch(number -> number.matches("\\d{1,10}"))) {
      throw new CudaException(
          "\"" + typed + "\" is no index: give one to three numbers, such as 5 or 2,1.");
    }
    return "(" + String.join(",", numbers) + ",0".repeat(3 - numbers.size()) + ")";
  }

  @Override
  public String toString() {
    return "block " + block + ", thread " + thread;
  }
}
