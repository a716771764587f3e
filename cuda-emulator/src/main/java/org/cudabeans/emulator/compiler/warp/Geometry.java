package org.cudabeans.emulator.compiler.warp;

import org.cudabeans.emulator.ptx.Type;

/**
 * How the threads of a block of one shape fall into warps, and a warp into vectors.
 *
 * @param segment the lanes of a warp, from a multiple of this on, lie in one row of the block
 * @param regular false if the rows are too short or odd for that; a segment is then a warp
 * @param width the 32-bit lanes of a vector, never more than a segment has
 */
public record Geometry(int x, int y, int z, int segment, boolean regular, int width) {
  static final int LANES = 32;

  /** Narrower vectors than this are slower than gathering into the machine's own. */
  private static final int NARROWEST = 8;

  public static Geometry of(int x, int y, int z, int vectorBytes) {
    int machine = vectorBytes / Integer.BYTES;
    int row = y * z == 1 ? LANES : Math.min(Integer.lowestOneBit(x), LANES);
    return row >= Math.min(machine, NARROWEST)
        ? new Geometry(x, y, z, row, true, Math.min(machine, row))
        : new Geometry(x, y, z, LANES, false, machine);
  }

  int threads() {
    return x * y * z;
  }

  int warps() {
    return (threads() + LANES - 1) / LANES;
  }

  int segments() {
    return LANES / segment;
  }

  int lanesPerVector(Type type) {
    return type.bytes() == Long.BYTES ? width / 2 : width;
  }

  int vectors(Type type) {
    return LANES / lanesPerVector(type);
  }
}
