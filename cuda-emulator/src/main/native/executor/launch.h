// One launch of a kernel, as the executor sees it.
#pragma once

#include "device/contract.h"

#include <atomic>
#include <string>

namespace cudabeans {

class Upgrade;
struct LaunchOrder;

constexpr u64 UNKNOWN_ADDRESS = ~0ull;

struct Fault {
    cb_fault kind;
    cb_dim block, thread;
    bool threadUnknown;
    u64 detail;          // the address or, for a misaligned access, its size
    bool inSharedMemory; // if so, the address is an offset into it
    const char *where;   // null if it is not known
    const char *lastCall;
    const void *instruction; // of the host
    cb_dim otherThread;      // in a deadlock, one that waits somewhere else
    const char *otherWhere;
};

// Answers the calls that kernels make to the CUDA runtime, from all workers at once.
class DeviceRuntime {
public:
    virtual u64 call(const char *name, u32 count, u8 *const *arguments, u32 &lastError) = 0;

protected:
    ~DeviceRuntime() = default;
};

// Ends all launches that are under way.
extern std::atomic<bool> deviceHasFaulted;

struct Launch {
    bool isAbandoned() const {
        return failed.load(std::memory_order_relaxed) ||
               deviceHasFaulted.load(std::memory_order_relaxed);
    }
    const cb_kernel *kernel; // for the thread executor
    Upgrade *upgrade;
    const u64 *variables;
    u8 *parameters;
    cb_dim grid, block;
    u32 dynamicSharedBytes;
    u64 stackLimitBytes, heapBytes; // the device's limits
    u64 number;
    bool cooperative;
    DeviceRuntime *runtime;
    alignas(64) u32 gridWorkspace[16] = {};

    // For the checks and the debugger.
    const char *name;
    u32 place;
    u64 start;
    LaunchOrder *order;

    std::atomic<bool> failed{false};
    Fault fault; // the first, if it failed
};

// The number of cores that this process may use.
u32 workerCount();

// As many blocks can be under way at once as would fit on this many multiprocessors.
u32 residentProcessors();

// Runs all blocks, or as many as come before a fault. The caller is one of the workers.
void execute(Launch &launch);

u64 nanoseconds();

// What its failed thread did, in words. The API's layer defines it.
std::string describeFault(const Launch &launch);

} // namespace cudabeans
