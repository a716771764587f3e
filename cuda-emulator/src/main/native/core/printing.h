// printf and assert in kernels. As on a GPU, their output is held until the host synchronises.
#pragma once

#include "device/contract.h"

namespace cudabeans {

// These take device addresses, and may be called by all workers at once.
int devicePrintf(u64 launch, u64 block, u64 format, u64 arguments);
void deviceAssertion(u64 launch, u64 block, const cb_thread &thread, u64 text, u64 file, u32 line,
                     u64 function);

// For a block that is about to run again.
void forgetDeviceOutput(u64 launch, u64 block);

// Prints what is held, in the order of launches and blocks.
void flushDeviceOutput();
bool hasDeviceOutput();

} // namespace cudabeans
