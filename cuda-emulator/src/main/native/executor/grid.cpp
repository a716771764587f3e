// Spreads the blocks of a launch over the cores.
#include "core/process.h"
#include "executor/block.h"
#include "executor/choice.h"
#include "executor/debugger.h"
#include "executor/signals.h"

#include <cfenv>
#include <cstdlib>
#include <pthread.h>
#include <sched.h>
#include <unistd.h>

namespace cudabeans {
namespace {

// Neighbouring blocks often share cache lines, so a worker takes several at once where it can.
constexpr u64 THREADS_PER_TAKE = 16384;
constexpr u64 TAKES_PER_WORKER = 16, SHARES_PER_WORKER = 8;

// As many blocks can wait for each other as on a large GPU.
constexpr u32 LARGE_GPU_PROCESSORS = 132;
constexpr u32 THREADS_PER_PROCESSOR = 2048, BLOCKS_PER_PROCESSOR = 32;
constexpr u32 MAX_RESIDENT_BLOCKS = 2048;

// The turns that a block's threads pass among them, with no progress, before it makes way.
constexpr u32 FIRST_STALL = 1 << 14, LATER_STALL = 64, COOPERATIVE_STALL = 2;
constexpr u32 FEW_RESIDENTS = 3;
constexpr u32 KEPT_BLOCKS = 64;

// Waking the other workers takes about a third of this.
constexpr u64 BRIEF_NANOSECONDS = 20'000;

// Blocks that a host thread has no use for now.
class Spares {
public:
    Block *take() {
        Block *block = first == nullptr ? new Block : first;
        count -= first != nullptr;
        first = block->next;
        return block;
    }

    void give(Block *block) {
        if (count == KEPT_BLOCKS) {
            delete block;
            return;
        }
        block->next = first;
        first = block;
        count++;
    }

private:
    Block *first = nullptr;
    u32 count = 0;
};

thread_local Spares spares;

class Grid {
public:
    explicit Grid(Launch &launch)
        : launch(launch), blocks(u64(launch.grid.x) * launch.grid.y * launch.grid.z) {
        u32 threads = launch.block.x * launch.block.y * launch.block.z;
        u64 byThreads = THREADS_PER_TAKE / threads;
        u64 byBalance = blocks / (TAKES_PER_WORKER * workerCount()) + 1;
        take = byThreads < byBalance ? byThreads : byBalance;
        u32 each = THREADS_PER_PROCESSOR / threads;
        room = residentProcessors() * (each < BLOCKS_PER_PROCESSOR ? each : BLOCKS_PER_PROCESSOR);
        room = launch.cooperative || room < int(MAX_RESIDENT_BLOCKS) ? room.load()
                                                                     : MAX_RESIDENT_BLOCKS;
    }

    // Takes the numbers of some blocks, in order. The range is empty if none is left.
    void claim(u64 &first, u64 &end) {
        u64 taken = next.load(std::memory_order_relaxed);
        // On warps no block waits for an earlier one, so workers can keep far apart.
        u64 share = launch.upgrade->code == nullptr || taken >= blocks
                        ? 0
                        : (blocks - taken) / (SHARES_PER_WORKER * workerCount());
        u64 count = share > take ? share : take;
        first = taken < blocks ? next.fetch_add(count) : blocks;
        first = first < blocks ? first : blocks;
        end = first + count < blocks ? first + count : blocks;
    }

    bool isBrief() const {
        return nanoseconds() - launch.start < BRIEF_NANOSECONDS;
    }

    // For the launching thread.
    void askForHelp();

    Launch &launch;
    const u64 blocks;
    u64 take;
    bool alone = true;
    std::atomic<int> room; // for blocks that wait, beyond one for each worker

    // These belong to the crew.
    Grid *nextOpen = nullptr;
    u32 helpers = 0;

private:
    alignas(64) std::atomic<u64> next{0};
};

// One host thread's part in a launch. It runs each block to its end, unless that waits for another:
// then it starts more, and goes round those that wait.
class Shift {
public:
    Shift(Grid &grid, u32 worker) : grid(grid), worker(worker) {}

    void work() {
        Block *idle = nullptr;
        while (!grid.launch.isAbandoned()) {
            if (first == endOfBatch) {
                beginBatch();
            }
            if (first < end && (idle != nullptr || (idle = admit()) != nullptr)) {
                if (choice.warpCode != nullptr) {
                    idle->runOnWarps(*choice.warpCode, first++);
                } else if (!idle->run(first++, stallLimit())) {
                    park(idle);
                    idle = nullptr;
                    goRound();
                }
            } else if (parked != nullptr) {
                sched_yield();
                goRound();
            } else {
                break;
            }
        }
        if (idle != nullptr) {
            spares.give(idle);
        }
        while (Block *block = parked) {
            parked = block->next;
            block->abandon();
            spares.give(block);
        }
    }

private:
    void beginBatch() {
        if (grid.alone && !grid.isBrief()) {
            grid.askForHelp();
        }
        if (first == end) {
            grid.claim(first, end);
        }
        endOfBatch = first + choice.begin(end - first < grid.take ? end - first : grid.take);
    }

    Block *admit() {
        if (residents > 0 && grid.room-- <= 0) {
            grid.room++;
            return nullptr;
        }
        Block *block = spares.take();
        block->prepare(grid.launch, worker);
        return block;
    }

    u32 stallLimit() const {
        return grid.launch.cooperative     ? COOPERATIVE_STALL
               : residents > FEW_RESIDENTS ? LATER_STALL
                                           : FIRST_STALL;
    }

    void park(Block *block) {
        block->next = nullptr;
        *parkedEnd = block;
        parkedEnd = &block->next;
        residents++;
    }

    // While more can be started, a round is due only each time that their number has doubled.
    void goRound() {
        if (first < end && grid.room > 0 && (residents & (residents - 1)) != 0) {
            return;
        }
        Block *block = parked;
        u32 limit = stallLimit();
        parked = nullptr;
        parkedEnd = &parked;
        residents = 0;
        while (block != nullptr) {
            Block *following = block->next;
            if (block->resume(limit)) {
                grid.room++;
                spares.give(block);
            } else {
                park(block);
            }
            block = following;
        }
    }

    Grid &grid;
    const u32 worker;
    u64 first = 0, endOfBatch = 0, end = 0;
    Choice choice{grid.launch};
    Block *parked = nullptr, **parkedEnd = &parked;
    u32 residents = 0;
};

// The workers besides the launching thread. A launch waits only for those that have joined it.
class Crew {
public:
    Crew() {
        for (u32 worker = 1; worker < workerCount(); worker++) {
            startThread("cuda-worker", serve, this);
        }
    }

    void offer(Grid &grid) {
        pthread_mutex_lock(&lock);
        Grid **last = &open;
        while (*last != nullptr) {
            last = &(*last)->nextOpen;
        }
        *last = &grid;
        pthread_mutex_unlock(&lock);
        pthread_cond_broadcast(&offered);
    }

    void awaitHelpers(Grid &grid) {
        pthread_mutex_lock(&lock);
        close(grid);
        while (grid.helpers > 0) {
            pthread_cond_wait(&idle, &lock);
        }
        pthread_mutex_unlock(&lock);
    }

private:
    static void *serve(void *self) {
        static_cast<Crew *>(self)->helpForever();
    }

    void close(Grid &grid) {
        for (Grid **link = &open; *link != nullptr; link = &(*link)->nextOpen) {
            if (*link == &grid) {
                *link = grid.nextOpen;
                return;
            }
        }
    }

    [[noreturn]] void helpForever() {
        fesetenv(FE_DFL_ENV);
        u32 worker = ++hired;
        pthread_mutex_lock(&lock);
        while (true) {
            while (open == nullptr) {
                pthread_cond_wait(&offered, &lock);
            }
            Grid &grid = *open;
            grid.helpers++;
            pthread_mutex_unlock(&lock);
            Shift(grid, worker).work();
            pthread_mutex_lock(&lock);
            close(grid); // no block is left to take
            if (--grid.helpers == 0) {
                pthread_cond_broadcast(&idle);
            }
        }
    }

    pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_cond_t offered = PTHREAD_COND_INITIALIZER;
    pthread_cond_t idle = PTHREAD_COND_INITIALIZER;
    Grid *open = nullptr;
    std::atomic<u32> hired{0};
};

Crew &crew() {
    static Crew *only = new Crew;
    return *only;
}

void Grid::askForHelp() {
    // The checks and the debugger take blocks one at a time, so that every run is the same.
    if (next + 1 < blocks && !checking && !isDebugging()) {
        alone = false;
        crew().offer(*this);
    }
}

u32 countWorkers() {
    constexpr int MAX_WORKERS = CPU_SETSIZE;
    const char *setting = getenv("CUDABEANS_WORKERS");
    if (int wanted = setting == nullptr ? 0 : atoi(setting); wanted > 0) {
        return wanted < MAX_WORKERS ? wanted : MAX_WORKERS;
    }
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed)
                                                               : sysconf(_SC_NPROCESSORS_ONLN);
}

} // namespace

std::atomic<bool> deviceHasFaulted;

u32 workerCount() {
    static const u32 count = countWorkers();
    return count;
}

u32 residentProcessors() {
    return workerCount() > LARGE_GPU_PROCESSORS ? workerCount() : LARGE_GPU_PROCESSORS;
}

void execute(Launch &launch) {
    [[maybe_unused]] static bool catching = (catchMemoryFaults(), true);
    // The program may have changed the rounding mode, or been linked with -ffast-math.
    fesetenv(FE_DFL_ENV);
    launch.start = nanoseconds();
    if (checking) {
        beginWatching(launch);
    }
    Grid grid(launch);
    if (!launch.upgrade->wasBrief) {
        grid.askForHelp();
    }
    Shift(grid, 0).work();
    if (!grid.alone) {
        crew().awaitHelpers(grid);
    }
    launch.upgrade->wasBrief = grid.isBrief();
    if (checking) {
        endWatching(launch);
    }
}

} // namespace cudabeans
