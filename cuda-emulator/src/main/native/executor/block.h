// Runs the threads of one block at a time, on one host thread.
//
// A thread keeps the processor until it has to wait. Only then does the next one need a stack of
// its own; a thread that ends hands its stack to the next with no switch at all. Turns go round in
// the order of the threads' ranks, so a block's behaviour is the same in every run.
#pragma once

#include "checks/watcher.h"
#include "executor/fiber.h"
#include "executor/launch.h"
#include "executor/workspace.h"

namespace cudabeans {

struct Thread : cb_thread {
    void *context; // null until it first waits
    const char *where;
    cb_collective *collective;
    u32 partners; // the lanes that it waits to meet, or the position at which it converges
    u32 slot;
    u32 lastError; // of its calls to the CUDA runtime
};

class Block : public cb_block {
public:
    Block();
    ~Block() {
        delete watcher;
    }

    static Block &of(cb_thread *thread) {
        return *static_cast<Block *>(thread->block);
    }

    // The block whose kernel code the calling host thread is inside, or null.
    static Block *runningHere();

    void prepare(Launch &launch, u32 worker);

    // These return false if the threads have passed that many turns among them with no progress,
    // and so seem to wait for something outside the block.
    bool run(u64 number, u32 stallLimit);
    bool resume(u32 stallLimit);

    // Runs a block with the warp executor's code, which never waits.
    void runOnWarps(const cb_kernel &code, u64 number);

    // Gives up a block that has not ended.
    void abandon();

    void barrier(u32 number, u32 threads, u32 vote, bool waits, const char *where);
    u32 votes(const cb_thread &thread) const {
        return warps[thread.rank / LANES].barrierResult;
    }
    void meet(u32 lanes, cb_collective *collective, u64 value, const char *where);
    u32 converge(Thread &thread, u32 position);
    void yield(Thread &thread);
    [[noreturn]] void exit(Thread &thread);

    // Marks the launch as failed, unless it has failed before; the block goes on.
    void record(Fault fault, const cb_thread &thread);
    [[noreturn]] void fail(const cb_thread &thread, cb_fault kind, u64 detail, const char *where);
    [[noreturn]] void failAccess(u64 address, const void *instruction);

    const Thread &runningThread() const {
        return *current;
    }

    Thread *const *runningThreadPointer() const {
        return &current;
    }
    bool hasEnded(u32 rank) const {
        return (warps[rank / LANES].alive >> rank % LANES & 1) == 0;
    }

    Watcher *const watcher; // null unless the program is being checked
    Launch *launch = nullptr;
    u64 number = 0;
    Block *next = nullptr; // in its owner's list

private:
    static constexpr u32 LANES = 32;
    static constexpr u32 BARRIERS = 16;

    // The sets are masks of lanes.
    struct Warp {
        u32 alive, ready, meeting, converging, atBarrier;
        u32 barrier, barrierThreads, votes;
        bool waits;
        u32 barrierResult;
    };

    // The sets are masks of warps: as on a GPU, a warp arrives as a whole.
    struct Barrier {
        u32 arrived, waiting;
        u32 threads, votes;
    };

    [[noreturn]] static void runThreads(void *first);
    [[noreturn]] static void runInOneGo(void *first);
    [[noreturn]] void leave();

    void use(const cb_kernel &code);
    void enter(u64 number);
    void runWhole();
    bool comeBack();
    void place(Thread &thread, u32 slot);
    void start(Thread &thread, u32 slot, void **save);
    void suspend(Thread &thread);
    Thread &retire(Thread &thread);
    Thread &successor(const Thread &thread);
    Thread &successorOfWarp(u32 warp);
    [[noreturn]] void finish();

    __attribute__((noinline)) void barrierInGeneral(u32 number, u32 threads, u32 vote, bool waits,
                                                    const char *where);
    void warpArrives(u32 warp);
    void releaseIfComplete(u32 number);
    __attribute__((noinline)) void meetInGeneral(Thread &thread);
    void meetIfComplete(const Thread &thread);
    void releaseEarliestGroup(u32 warp);

    Workspace workspace;
    const cb_kernel *code = nullptr; // that the workspace is ready for
    Fault *suspicion = nullptr;      // where a fault of the warp executor goes
    Thread threads[MAX_THREADS] = {};
    Warp warps[MAX_THREADS / LANES];
    u64 laneValues[MAX_THREADS];
    Barrier barriers[BARRIERS];
    u32 threadCount = 0, warpCount = 0, liveWarps = 0, barriersInUse = 0;

    u16 freeSlots[MAX_THREADS];
    u32 freeSlotCount = 0, slotsUsed = 0;

    Thread *current = nullptr;
    void *home = nullptr;
    bool yielded = false;     // a lane of this warp gave way, so the other warps are next
    bool allReleased = false; // the next turn is the first thread's
    bool threadsStale = true; // their indices and contexts need setting up
    u32 stalls = 0, stallLimit = 0;
    bool parked = false; // the running thread waits, with its context saved, for other blocks
};

inline Thread &Block::successor(const Thread &thread) {
    u32 warp = thread.rank / LANES;
    u32 later = warps[warp].ready & (~1u << thread.rank % LANES);
    return later != 0 && !allReleased ? threads[warp * LANES + __builtin_ctz(later)]
                                      : successorOfWarp(warp);
}

inline void Block::suspend(Thread &thread) {
    Thread &next = successor(thread);
    if (&next == &thread) {
        return;
    }
    if (next.context != nullptr) {
        current = &next;
        cb_switch_fiber(&thread.context, next.context);
    } else {
        start(next, freeSlotCount > 0 ? freeSlots[--freeSlotCount] : slotsUsed++, &thread.context);
    }
}

} // namespace cudabeans
