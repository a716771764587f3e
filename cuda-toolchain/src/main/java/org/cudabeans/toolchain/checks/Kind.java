package org.cudabeans.toolchain.checks;

import java.util.Locale;

/** The kinds of mistake that a run with checks finds. */
public enum Kind {
  OUT_OF_BOUNDS("An access outside an allocation or variable"),
  USE_AFTER_FREE("An access to memory that has been freed"),
  MISALIGNED("An access at an address that is not a multiple of its size"),
  RACE("Two threads use the same bytes, one writes, and nothing orders them"),
  UNINITIALIZED("A read of memory that nothing has written"),
  BARRIER_DIVERGENCE("Threads wait at different barriers, or a warp's mask is wrong"),
  HOST_POINTER("A kernel uses a pointer to host memory"),
  DEVICE_POINTER("Host code touches device memory"),
  LEAK("Memory that is never freed");

  private final String meaning;

  Kind(String meaning) {
    this.meaning = meaning;
  }

  public String meaning() {
    return meaning;
  }

  /** As it is printed. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
