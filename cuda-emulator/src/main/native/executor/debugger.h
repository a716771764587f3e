// The runtime's side of a debugging session. The script cuda.py is gdb's side.
#pragma once

#include "executor/launch.h"

#include <string>

namespace cudabeans {

class Block;
struct Thread;

// Whether CUDABEANS_DEBUG is set.
bool isDebugging();

// Where the debugger keeps the thread that it is stepping.
cb_thread *const volatile *steppedThread();

// Makes this the block that a pause shows, also while it waits for others.
void noteRunning(Block &block, Thread &thread);

// A thread has come to a line. Returns whether the debugger may want to stop it there.
bool reachLine(Block &block, Thread &thread, u32 line);

void noteThreadEnded(const cb_thread &thread);
void noteBlockLeft();

// Lets the debugger bring its breakpoints up to date.
void noteKernelsLoaded();

// Stops the program, with a reason for the user.
void stopInDebugger(const std::string &reason);

} // namespace cudabeans
