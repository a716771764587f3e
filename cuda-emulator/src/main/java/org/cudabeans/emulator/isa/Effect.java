package org.cudabeans.emulator.isa;

/** What an instruction does besides computing its results: all that an executor must know of it. */
public enum Effect {
  /** A function of one lane's operands and nothing else. */
  VALUE(false),
  /** Reads or writes memory, or orders accesses to it. */
  MEMORY(false),
  /** Moves or reads the top of the thread's stack of local memory. */
  STACK(false),
  /** A memory operation with which a loop may be waiting for another thread. */
  POLL(true),
  /** The other threads of the block get a turn first, which keeps a warp's lanes in step. */
  YIELD(true),
  /** Lanes of a warp meet. */
  WARP(true),
  /** Threads of a block meet. */
  BARRIER(true),
  JUMP(false),
  CALL(false),
  RETURN(false),
  /** Ends the thread, from any depth of calls. */
  EXIT(true),
  /** Ends the launch with an error. */
  TRAP(false);

  private final boolean suspends;

  Effect(boolean suspends) {
    this.suspends = suspends;
  }

  /** Whether another thread may run before this one goes on. */
  public boolean suspends() {
    return suspends;
  }
}
