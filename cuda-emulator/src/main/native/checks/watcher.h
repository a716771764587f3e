// The checks' side of a block that runs.
#pragma once

#include "checks/checks.h"

namespace cudabeans {

class Block;
struct Launch;
struct Thread;

class Watcher {
public:
    static Watcher *create(Block &block);
    virtual ~Watcher() = default;

    virtual void begin() = 0;

    // The block has ended, or makes way for another.
    virtual void pause() = 0;

    // Returns the bytes for the access to use. After a mistake they are not the program's.
    virtual u8 *access(const Thread &thread, u64 address, u32 bytes) = 0;
    virtual void note(const Thread &thread, cb_event event, u64 address, u64 bytes) = 0;

    // The sets are masks of warps, and of lanes.
    virtual void passBarrier(bool everyone, u32 arrived, u32 waiting) = 0;
    virtual void meet(u32 warp, u32 lanes, bool allAlive) = 0;
};

void beginWatching(Launch &launch);
void endWatching(Launch &launch);

// The user's line behind a call into the runtime, from a kernel or the host. Needs the lock.
Place placeOfRuntimeCall();

} // namespace cudabeans
