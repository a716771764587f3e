package org.cudabeans.emulator.compiler.warp;

import org.jspecify.annotations.Nullable;

/** What is known of how a value differs between the lanes of a warp. */
sealed interface Shape {

  /** The same in all lanes of all warps. It needs no variable. */
  record Constant(long bits) implements Shape {}

  /**
   * In each segment a scalar base, plus the stride for each lane after the first.
   *
   * @param uniform whether one base serves all segments; the stride is then 0
   * @param zeros the low bits that are 0 in every base
   */
  record Linear(boolean uniform, long stride, int zeros) implements Shape {
    static final Linear UNIFORM = new Linear(true, 0, 0);

    public Linear {
      zeros = Math.min(zeros, Long.SIZE);
    }
  }

  /**
   * A 64-bit base plus a multiple of an extended 32-bit index. It is not simply linear, since the
   * index may wrap around within a segment.
   */
  record Indexed(Linear base, Linear index, long scale, boolean signed) implements Shape {}

  /** It takes vectors. */
  record Varying() implements Shape {
    static final Shape ANY = new Varying();
  }

  /** Null unless it is constant or linear. */
  default @Nullable Linear asLinear() {
    if (this instanceof Constant constant) {
      return new Linear(true, 0, Long.numberOfTrailingZeros(constant.bits()));
    }
    return this instanceof Linear linear ? linear : null;
  }

  /** Whether the lanes of each segment agree. */
  default boolean isFlat() {
    Linear linear = asLinear();
    return linear != null && linear.stride() == 0;
  }

  default boolean isUniform() {
    Linear linear = asLinear();
    return linear != null && linear.uniform();
  }

  /** The most precise shape that can hold values of both. */
  default Shape join(Shape other) {
    if (equals(other)) {
      return this;
    }
    if (this instanceof Indexed one && other instanceof Indexed two) {
      return one.scale() == two.scale()
              && one.signed() == two.signed()
              && one.base().join(two.base()) instanceof Linear base
              && one.index().join(two.index()) instanceof Linear index
          ? new Indexed(base, index, one.scale(), one.signed())
          : Varying.ANY;
    }
    Linear one = asLinear();
    Linear two = other.asLinear();
    return one != null && two != null && one.stride() == two.stride()
        ? new Linear(
            one.uniform() && two.uniform(), one.stride(), Math.min(one.zeros(), two.zeros()))
        : Varying.ANY;
  }
}
