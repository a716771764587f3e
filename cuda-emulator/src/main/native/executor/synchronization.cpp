// Barriers, and the meetings of a warp's lanes.
#include "executor/block.h"

namespace cudabeans {

// Most lanes are neither the first nor the last of their warp, and only pass the turn on.
void Block::barrier(u32 number, u32 count, u32 vote, bool waits, const char *where) {
    Thread &thread = *current;
    Warp &warp = warps[thread.rank / LANES];
    u32 lane = 1u << thread.rank % LANES;
    Thread *next = current + 1;
    if (warp.atBarrier == 0 || warp.barrier != number || vote != 0 ||
        (warp.ready & lane << 1) == 0 || next->context == nullptr) {
        return barrierInGeneral(number, count, vote, waits, where);
    }
    thread.where = where;
    warp.ready &= ~lane;
    warp.atBarrier |= lane;
    current = next;
    cb_switch_fiber(&thread.context, next->context);
}

void Block::barrierInGeneral(u32 number, u32 count, u32 vote, bool waits, const char *where) {
    Thread &thread = *current;
    Warp &warp = warps[thread.rank / LANES];
    u32 lane = 1u << thread.rank % LANES;
    if (warp.atBarrier == 0) {
        if (number >= BARRIERS || count % LANES != 0) {
            fail(thread, CB_BAD_BARRIER, 0, where);
        }
        warp.barrier = number;
        warp.barrierThreads = count;
        warp.waits = waits;
        warp.votes = 0;
    }
    thread.where = where;
    warp.ready &= ~lane;
    // A warp that is split between two barriers never arrives at either.
    if (warp.barrier == number) {
        warp.atBarrier |= lane;
        warp.votes += vote;
    }
    if (warp.atBarrier == warp.alive) {
        warpArrives(thread.rank / LANES);
    }
    suspend(thread);
}

void Block::warpArrives(u32 warpNumber) {
    Warp &warp = warps[warpNumber];
    Barrier &barrier = barriers[warp.barrier];
    barriersInUse |= 1u << warp.barrier;
    barrier.arrived |= 1u << warpNumber;
    barrier.threads = warp.barrierThreads;
    barrier.votes += warp.votes;
    warp.atBarrier = 0;
    if (warp.waits) {
        barrier.waiting |= 1u << warpNumber;
    } else {
        warp.ready = warp.alive;
    }
    releaseIfComplete(warp.barrier);
}

void Block::releaseIfComplete(u32 number) {
    Barrier &barrier = barriers[number];
    bool everyone = (liveWarps & ~barrier.arrived) == 0;
    if (!everyone &&
        (barrier.threads == 0 || __builtin_popcount(barrier.arrived) * LANES < barrier.threads)) {
        return;
    }
    for (u32 left = barrier.waiting; left != 0; left &= left - 1) {
        Warp &warp = warps[__builtin_ctz(left)];
        warp.ready = warp.alive;
        warp.barrierResult = barrier.votes;
    }
    if (watcher != nullptr) {
        watcher->passBarrier(everyone, barrier.arrived, barrier.waiting);
    }
    allReleased |= everyone;
    barrier = {};
    barriersInUse &= ~(1u << number);
}

// As at a barrier, most lanes only pass the turn to a partner that has yet to come.
void Block::meet(u32 lanes, cb_collective *collective, u64 value, const char *where) {
    Thread &thread = *current;
    Warp &warp = warps[thread.rank / LANES];
    u32 lane = 1u << thread.rank % LANES;
    laneValues[thread.rank] = value;
    thread.partners = lanes;
    thread.collective = collective;
    thread.where = where;
    warp.ready &= ~lane;
    warp.meeting |= lane;
    Thread *next = current + 1;
    if ((lanes & lane) == 0 || (lanes & warp.ready & lane << 1) == 0 || next->context == nullptr) {
        return meetInGeneral(thread);
    }
    current = next;
    cb_jump_to_fiber(&thread.context, next->context);
}

void Block::meetInGeneral(Thread &thread) {
    const Warp &warp = warps[thread.rank / LANES];
    if ((thread.partners >> thread.rank % LANES & 1) == 0) {
        fail(thread, CB_BAD_MASK, thread.partners, thread.where);
    }
    if ((thread.partners & warp.alive & ~warp.meeting) == 0) {
        meetIfComplete(thread);
    }
    suspend(thread);
}

void Block::meetIfComplete(const Thread &thread) {
    u32 first = thread.rank / LANES * LANES;
    Warp &warp = warps[thread.rank / LANES];
    u32 lanes = thread.partners & warp.alive;
    if ((lanes & ~warp.meeting) != 0) {
        return;
    }
    for (u32 left = lanes; left != 0; left &= left - 1) {
        const Thread &partner = threads[first + __builtin_ctz(left)];
        if ((partner.partners & warp.alive) != lanes || partner.collective != thread.collective) {
            return;
        }
    }
    // A collective may load or store for the whole warp, which lies between two meetings.
    if (thread.collective != nullptr) {
        if (watcher != nullptr) {
            watcher->meet(first / LANES, lanes, lanes == warp.alive);
        }
        thread.collective(lanes, laneValues + first);
    }
    if (watcher != nullptr) {
        watcher->meet(first / LANES, lanes, lanes == warp.alive);
    }
    warp.meeting &= ~lanes;
    warp.ready |= lanes;
}

// The active lanes are those that reach the same instruction before the warp can go no further.
u32 Block::converge(Thread &thread, u32 position) {
    Warp &warp = warps[thread.rank / LANES];
    u32 lane = 1u << thread.rank % LANES;
    thread.partners = position;
    warp.ready &= ~lane;
    warp.converging |= lane;
    suspend(thread);
    return laneValues[thread.rank];
}

// Those furthest behind go first, since they may yet catch up with the others.
void Block::releaseEarliestGroup(u32 warpNumber) {
    Warp &warp = warps[warpNumber];
    u32 earliest = ~0u;
    u32 group = 0;
    for (u32 left = warp.converging; left != 0; left &= left - 1) {
        u32 lane = __builtin_ctz(left);
        u32 position = threads[warpNumber * LANES + lane].partners;
        if (position < earliest) {
            earliest = position;
            group = 0;
        }
        group |= u32(position == earliest) << lane;
    }
    for (u32 left = group; left != 0; left &= left - 1) {
        laneValues[warpNumber * LANES + __builtin_ctz(left)] = group;
    }
    warp.converging &= ~group;
    warp.ready |= group;
}

} // namespace cudabeans
