package org.cudabeans.emulator.compiler.warp;

import org.cudabeans.emulator.compiler.Location;

/** The reason why a kernel stays on the thread executor. It completes "because ...". */
public final class Unfit extends RuntimeException {
  Unfit(String reason) {
    super(reason);
  }

  Unfit(String reason, Location place) {
    this(reason + " (" + place + ")");
  }
}
