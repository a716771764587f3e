package org.cudabeans.emulator.compiler;

/** Something at a known place in a kernel that the emulator cannot run. */
final class Refusal extends RuntimeException {
  private final Location location;

  Refusal(Location location, String message) {
    super(message);
    this.location = location;
  }

  Location location() {
    return location;
  }
}
