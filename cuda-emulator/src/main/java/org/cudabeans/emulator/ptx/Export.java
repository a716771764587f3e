package org.cudabeans.emulator.ptx;

/** How a unit offers a name to the others. Each kind overrides those before it. */
public enum Export {
  WEAK,
  COMMON,
  VISIBLE
}
