package org.cudabeans.emulator.ptx;

import org.jspecify.annotations.Nullable;

/**
 * A declared register, parameter or variable.
 *
 * @param bytes its whole size; 0 for an array of unknown size
 * @param range N in {@code %r<N>}, which declares {@code %r0} to {@code %r(N-1)}; else 0
 */
public record Variable(
    Space space,
    Type type,
    String name,
    long bytes,
    int alignment,
    int range,
    boolean external,
    boolean managed,
    @Nullable Initializer initializer,
    int line)
    implements Statement {
  /** How many values of its type it holds: more than one in a vector or an array. */
  public long elements() {
    return bytes / type.bytes();
  }
}
