package org.cudabeans.emulator.compiler.warp;

import org.cudabeans.emulator.compiler.Layout;
import org.cudabeans.emulator.compiler.Program;

/**
 * The local memory of a block's threads, which all exist at once and lie evenly apart.
 *
 * @param kernelFrame where in a thread's part the kernel's own variables start; its callees' frames
 *     lie below
 */
record LocalMemory(long stride, long kernelFrame) {
  static final int ALIGNMENT_BITS = 6;

  static LocalMemory of(Program program, Layout layout) {
    int alignment = layout.frameOf(program.kernel()).alignment();
    if (alignment > 1 << ALIGNMENT_BITS) {
      throw new Unfit(
          "a local variable is aligned to more than " + (1 << ALIGNMENT_BITS) + " bytes");
    }
    long stride = (layout.localBytes() + alignment - 1) & -alignment;
    return new LocalMemory(
        stride, (stride - layout.frameOf(program.kernel()).bytes()) & -alignment);
  }
}
