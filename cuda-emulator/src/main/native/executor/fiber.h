// Switching between stacks. A context is a stack pointer, with the callee-saved registers above it.
#pragma once

extern "C" {

// Saves the running context and continues another.
__attribute__((visibility("hidden"))) void cb_switch_fiber(void **save, void *context);

// The same, but quicker where the other context is likely to go on at another place than this one
// would return to: the processor mispredicts every such return, but learns a jump.
__attribute__((visibility("hidden"))) void cb_jump_to_fiber(void **save, void *context);

// Saves the running context and calls entry(argument), which must not return, on a new stack.
__attribute__((visibility("hidden"))) void cb_start_fiber(void **save, void *stackTop,
                                                          void (*entry)(void *), void *argument);
}
