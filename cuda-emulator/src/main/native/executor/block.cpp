// Starting, switching and ending threads. What they wait for is in synchronization.cpp.
#include "executor/block.h"

#include "core/printing.h"
#include "executor/debugger.h"
#include "executor/fiber.h"
#include "executor/services.h"

#include <cstring>

namespace cudabeans {
namespace {

constexpr u32 PATIENCE = 64;
constexpr u64 NO_BLOCK = -2;

// Initial-exec storage is safe to read in a signal handler.
__attribute__((tls_model("initial-exec"))) thread_local Block *blockOfThisThread;

cb_dim indexOf(const cb_thread &thread) {
    return {thread.x, thread.y, thread.z};
}

const char *shownPlace(const cb_thread &thread, const char *where) {
    return where[0] == '<' && thread.last_call != nullptr ? thread.last_call : where;
}

} // namespace

Block::Block() : cb_block{}, watcher(checking ? Watcher::create(*this) : nullptr) {
    services = &SERVICES;
    shared = workspace.shared;
    met = laneValues;
    stepping = steppedThread();
    processors = workerCount();
}

Block *Block::runningHere() {
    return blockOfThisThread;
}

void Block::prepare(Launch &next, u32 worker) {
    launch = &next;
    processor = worker;
    grid_workspace =
        next.cooperative ? reinterpret_cast<u64>(next.gridWorkspace) + CB_VIEW_DISTANCE : 0;
    code = nullptr;
    threadsStale |= memcmp(&size, &next.block, sizeof size) != 0;
    parameters = next.parameters;
    variables = next.variables;
    size = next.block;
    grid = next.grid;
    dynamic_shared_bytes = next.dynamicSharedBytes;
    launch_number = next.number;
    number = NO_BLOCK;

    threadCount = size.x * size.y * size.z;
    warpCount = (threadCount + LANES - 1) / LANES;
}

void Block::use(const cb_kernel &wanted) {
    if (code != &wanted) {
        code = &wanted;
        workspace.prepare(*launch, wanted);
        local_start = reinterpret_cast<u64>(workspace.locals.bottom(0)) + CB_VIEW_DISTANCE;
        local_bytes = workspace.locals.bottom(MAX_THREADS) - workspace.locals.bottom(0);
    }
    if (threadsStale && wanted.suspends) {
        for (u32 rank = 0; rank < threadCount; rank++) {
            threads[rank] = {};
            threads[rank].block = this;
            threads[rank].x = rank % size.x;
            threads[rank].y = rank / size.x % size.y;
            threads[rank].z = rank / size.x / size.y;
            threads[rank].rank = rank;
        }
        threadsStale = false;
    }
}

// Most blocks follow the one before, and dividing would take as long as a small one runs.
void Block::enter(u64 blockNumber) {
    if (blockNumber == number + 1 && index.x + 1 < grid.x) {
        index.x++;
    } else {
        u64 row = blockNumber / grid.x;
        index = {u32(blockNumber % grid.x), u32(row % grid.y), u32(row / grid.y)};
    }
    number = blockNumber;
    blockOfThisThread = this;
}

void Block::runWhole() {
    Thread each = {};
    each.block = this;
    place(each, 0);
    cb_start_fiber(&home, workspace.stacks.top(0), runInOneGo, &each);
}

// Vector code does not know which lane went wrong, so the threads go over the block once more.
void Block::runOnWarps(const cb_kernel &warpCode, u64 blockNumber) {
    Fault found;
    found.threadUnknown = false;
    use(warpCode);
    enter(blockNumber);
    suspicion = &found;
    runWhole();
    suspicion = nullptr;
    blockOfThisThread = nullptr;
    if (found.threadUnknown) {
        forgetDeviceOutput(launch_number, number);
        run(blockNumber, ~0u);
        record(found, cb_thread{});
    }
}

bool Block::run(u64 blockNumber, u32 limit) {
    stalls = 0;
    stallLimit = limit;
    parked = false;
    use(*launch->kernel);
    enter(blockNumber);
    if (watcher != nullptr) {
        watcher->begin();
    }
    if (code->suspends) {
        for (u32 warp = 0; warp < warpCount; warp++) {
            u32 lanes = threadCount - warp * LANES;
            warps[warp] = {};
            warps[warp].alive = warps[warp].ready = lanes >= LANES ? ~0u : (1u << lanes) - 1;
        }
        memset(barriers, 0, sizeof barriers);
        liveWarps = ~0u >> (LANES - warpCount);
        barriersInUse = freeSlotCount = 0;
        slotsUsed = 1;
        yielded = allReleased = false;
        start(threads[0], 0, &home);
    } else {
        runWhole();
    }
    return comeBack();
}

bool Block::comeBack() {
    blockOfThisThread = nullptr;
    if (watcher != nullptr) {
        watcher->pause();
    }
    if (isDebugging() && !parked) {
        noteBlockLeft();
    }
    return !parked;
}

bool Block::resume(u32 limit) {
    stallLimit = limit;
    parked = false;
    blockOfThisThread = this;
    if (isDebugging()) {
        noteRunning(*this, *current);
    }
    cb_switch_fiber(&home, current->context);
    return comeBack();
}

void Block::abandon() {
    threadsStale = true;
    if (isDebugging()) {
        noteBlockLeft();
    }
}

void Block::runInOneGo(void *first) {
    Thread *thread = static_cast<Thread *>(first);
    of(thread).code->run(thread);
    of(thread).leave();
}

void Block::runThreads(void *first) {
    Thread *thread = static_cast<Thread *>(first);
    Block &block = of(thread);
    for (auto run = block.launch->kernel->run;;) {
        run(thread);
        Thread &next = block.retire(*thread);
        block.place(next, thread->slot);
        thread = &next;
    }
}

inline void Block::place(Thread &thread, u32 slot) {
    thread.slot = slot;
    thread.lastError = 0;
    thread.last_call = nullptr;
    thread.patience = PATIENCE;
    workspace.assign(thread, slot);
    current = &thread;
}

void Block::start(Thread &thread, u32 slot, void **save) {
    place(thread, slot);
    cb_start_fiber(save, workspace.stacks.top(slot), runThreads, &thread);
}

void Block::leave() {
    void *abandoned;
    cb_switch_fiber(&abandoned, home);
    __builtin_unreachable();
}

// A warp goes on for as long as it can, which keeps few stacks in use, unless it is polling.
Thread &Block::successorOfWarp(u32 warp) {
    if (warps[warp].converging != 0 && (yielded || warps[warp].ready == 0)) {
        releaseEarliestGroup(warp);
    }
    u32 candidate = allReleased ? 0 : yielded ? warp + 1 : warp;
    yielded = allReleased = false;
    for (u32 tried = 0; tried < warpCount; tried++, candidate++) {
        candidate = candidate == warpCount ? 0 : candidate;
        if (warps[candidate].ready != 0) {
            return threads[candidate * LANES + __builtin_ctz(warps[candidate].ready)];
        }
    }
    finish();
}

// No thread can run: all have ended, or those that are left wait for each other.
void Block::finish() {
    if (liveWarps != 0) {
        Fault fault = {};
        fault.kind = CB_DEADLOCK;
        const Thread *first = nullptr;
        for (u32 rank = 0; rank < threadCount && fault.otherWhere == nullptr; rank++) {
            const Thread &thread = threads[rank];
            if (hasEnded(rank)) {
                continue;
            }
            if (first == nullptr) {
                first = &thread;
                fault.where = shownPlace(thread, thread.where);
            } else if (strcmp(shownPlace(thread, thread.where), fault.where) != 0) {
                fault.otherThread = indexOf(thread);
                fault.otherWhere = shownPlace(thread, thread.where);
            }
        }
        record(fault, *first);
    }
    leave();
}

// Returns only if the next thread has yet to start, and so can have this one's stack.
inline Thread &Block::retire(Thread &thread) {
    u32 warpNumber = thread.rank / LANES;
    Warp &warp = warps[warpNumber];
    warp.alive &= ~(1u << thread.rank % LANES);
    warp.ready &= warp.alive;
    thread.context = nullptr;
    stalls = 0;
    // Nobody waits for a thread that has ended.
    if (warp.alive == 0) {
        liveWarps &= ~(1u << warpNumber);
        for (u32 left = barriersInUse; left != 0; left &= left - 1) {
            releaseIfComplete(__builtin_ctz(left));
        }
    } else if (warp.atBarrier == warp.alive) {
        warpArrives(warpNumber);
    }
    for (u32 left = warp.meeting; left != 0; left &= (left - 1) & warp.meeting) {
        meetIfComplete(threads[warpNumber * LANES + __builtin_ctz(left)]);
    }
    Thread &next = successor(thread);
    if (next.context != nullptr) {
        freeSlots[freeSlotCount++] = thread.slot;
        current = &next;
        void *abandoned;
        cb_switch_fiber(&abandoned, next.context);
    }
    return next;
}

void Block::exit(Thread &thread) {
    void *abandoned;
    start(retire(thread), thread.slot, &abandoned);
    __builtin_unreachable();
}

void Block::yield(Thread &thread) {
    if (++stalls >= stallLimit) {
        stalls = 0;
        parked = true;
        cb_switch_fiber(&thread.context, home);
    }
    thread.patience = PATIENCE;
    yielded = true;
    suspend(thread);
}

void Block::record(Fault fault, const cb_thread &thread) {
    threadsStale = true;
    if (suspicion != nullptr && fault.kind != CB_ASSERTION) {
        *suspicion = fault;
        suspicion->threadUnknown = true;
    } else if (!launch->failed.exchange(true)) {
        fault.lastCall = thread.last_call;
        fault.block = index;
        fault.thread = indexOf(thread);
        launch->fault = fault;
        if (isDebugging()) {
            flushDeviceOutput();
            stopInDebugger(describeFault(*launch));
        }
    }
}

void Block::fail(const cb_thread &thread, cb_fault kind, u64 detail, const char *where) {
    Fault fault = {};
    fault.kind = kind;
    fault.detail = detail;
    fault.where = shownPlace(thread, where);
    record(fault, thread);
    leave();
}

void Block::failAccess(u64 address, const void *instruction) {
    u64 sharedOffset = address + SHARED_GUARD - CB_VIEW_DISTANCE - reinterpret_cast<u64>(shared);
    Fault fault = {};
    fault.kind = CB_BAD_ADDRESS;
    fault.inSharedMemory = sharedOffset < SHARED_GUARD + CB_SHARED_SPAN;
    fault.detail = fault.inSharedMemory ? sharedOffset - SHARED_GUARD : address;
    fault.instruction = instruction;
    record(fault, *current);
    leave();
}

} // namespace cudabeans
