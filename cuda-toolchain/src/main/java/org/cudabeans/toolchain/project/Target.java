package org.cudabeans.toolchain.project;

/** Where kernels run. */
public enum Target {
  GPU,
  EMULATOR
}
