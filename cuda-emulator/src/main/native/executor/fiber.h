// Switching between stacks. A context is a stack pointer, with the callee-saved registers above it.
#pragma once

extern "C" {

// Saves the running context and continues another.
__attribute__((visibility("hidden"))) void cb_switch_fiber(void **save, void *context);

// Saves the running context and calls entry(argument), which must not return, on a new stack.
__attribute__((visibility("hidden"))) void cb_start_fiber(void **save, void *stackTop,
                                                          void (*entry)(void *), void *argument);
}
