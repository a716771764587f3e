// One launch of a kernel, as the executor sees it.
#pragma once

#include "device/contract.h"

#include <atomic>

namespace cudabeans {

constexpr u64 UNKNOWN_ADDRESS = ~0ull;

struct Fault {
    cb_fault kind;
    cb_dim block, thread;
    u64 detail;          // the address or, for a misaligned access, its size
    bool inSharedMemory; // if so, the address is an offset into it
    const char *where;   // null if it is not known
    const char *lastCall;
    const void *instruction; // of the host
    cb_dim otherThread;      // in a deadlock, one that waits somewhere else
    const char *otherWhere;
};

struct Launch {
    const cb_kernel *kernel;
    const u64 *variables;
    u8 *parameters;
    cb_dim grid, block;
    u32 dynamicSharedBytes;
    u64 stackLimitBytes, heapBytes; // the device's limits
    u64 number;

    std::atomic<bool> failed{false};
    Fault fault; // the first, if it failed
};

// The number of cores that this process may use.
u32 workerCount();

// Runs all blocks, or as many as come before a fault. The caller is one of the workers.
void execute(Launch &launch);

u64 nanoseconds();

} // namespace cudabeans
