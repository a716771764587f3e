package org.cudabeans.emulator.compiler.warp;

/** A meaning goes beyond what can be written with vector operators, so it runs lane by lane. */
final class NoVectorForm extends RuntimeException {
  NoVectorForm() {
    super(null, null, false, false);
  }
}
