// The memory in which one worker runs its blocks.
#pragma once

#include "executor/launch.h"

namespace cudabeans {

constexpr u32 MAX_THREADS = 1024;

// Below shared memory, for the warp executor's signed offsets.
constexpr u64 SHARED_GUARD = CB_SHARED_SPAN / 2 + (1 << 20);

// Equal slots, one for each thread that can be under way. Only pages in use cost anything.
class Slots {
public:
    ~Slots();
    void reserve(u64 bytesEach);
    char *bottom(u32 slot) const {
        return start + slot * stride;
    }
    char *top(u32 slot) const {
        return bottom(slot + 1);
    }

private:
    char *start = nullptr;
    u64 stride = 0;
};

class Workspace {
public:
    Workspace();
    ~Workspace();
    void prepare(const Launch &launch, const cb_kernel &code);

    // Gives a thread the host stack and the local memory of a slot.
    void assign(cb_thread &thread, u32 slot) const {
        thread.stack_limit = stacks.bottom(slot) + stackMargin;
        thread.local_limit = reinterpret_cast<u64>(locals.bottom(slot)) + CB_VIEW_DISTANCE;
        thread.local_top = reinterpret_cast<u64>(locals.top(slot)) + CB_VIEW_DISTANCE;
    }

    Slots stacks, locals;
    u8 *const shared;

private:
    u64 stackMargin = 0;
    u64 sharedBytes;
};

} // namespace cudabeans
