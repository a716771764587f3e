package org.cudabeans.emulator.compiler;

/** Something at a known place in a kernel that the emulator cannot run. */
final class Refusal extends RuntimeException {
  private final String place;

  Refusal(Location location, String message) {
    super(message);
    place = location.toString();
  }

  String place() {
    return place;
  }
}
