// Spreads the blocks of a launch over the cores.
#include "executor/block.h"
#include "executor/signals.h"

#include <cfenv>
#include <csignal>
#include <cstdlib>
#include <pthread.h>
#include <sched.h>
#include <unistd.h>

namespace cudabeans {
namespace {

// Neighbouring blocks often share cache lines, so a worker takes several at once where it can.
constexpr u64 THREADS_PER_TAKE = 16384;
constexpr u64 TAKES_PER_WORKER = 16;

class Grid {
public:
    explicit Grid(Launch &launch)
        : launch(launch), blocks(u64(launch.grid.x) * launch.grid.y * launch.grid.z) {
        u64 byThreads = THREADS_PER_TAKE / (launch.block.x * launch.block.y * launch.block.z);
        u64 byBalance = blocks / (TAKES_PER_WORKER * workerCount()) + 1;
        take = byThreads < byBalance ? byThreads : byBalance;
    }

    // Blocks start in order, so one that waits for an earlier one is never stuck.
    void work(Block &block) {
        block.prepare(launch);
        for (u64 first; (first = next.fetch_add(take, std::memory_order_relaxed)) < blocks;) {
            for (u64 number = first; number < first + take && number < blocks; number++) {
                if (launch.failed.load(std::memory_order_relaxed)) {
                    return;
                }
                block.run(number);
            }
        }
    }

    Launch &launch;
    const u64 blocks;

private:
    u64 take;
    alignas(64) std::atomic<u64> next{0};
};

// The workers besides the launching thread. A launch waits only for those that have joined it.
class Crew {
public:
    Crew() {
        // The program's signals are for its own threads.
        sigset_t blocked, before;
        sigfillset(&blocked);
        sigdelset(&blocked, SIGSEGV);
        pthread_sigmask(SIG_SETMASK, &blocked, &before);
        for (u32 worker = 1; worker < workerCount(); worker++) {
            pthread_t thread;
            if (pthread_create(&thread, nullptr, serve, this) == 0) {
                pthread_setname_np(thread, "cuda-worker");
            }
        }
        pthread_sigmask(SIG_SETMASK, &before, nullptr);
    }

    void offer(Grid &grid) {
        pthread_mutex_lock(&lock);
        open = &grid;
        pthread_mutex_unlock(&lock);
        pthread_cond_broadcast(&offered);
    }

    void awaitHelpers() {
        pthread_mutex_lock(&lock);
        open = nullptr;
        while (helping > 0) {
            pthread_cond_wait(&idle, &lock);
        }
        pthread_mutex_unlock(&lock);
    }

private:
    static void *serve(void *crew) {
        static_cast<Crew *>(crew)->helpForever();
    }

    [[noreturn]] void helpForever() {
        fesetenv(FE_DFL_ENV);
        Block *block = new Block(++hired);
        pthread_mutex_lock(&lock);
        while (true) {
            while (open == nullptr) {
                pthread_cond_wait(&offered, &lock);
            }
            Grid *grid = open;
            helping++;
            pthread_mutex_unlock(&lock);
            grid->work(*block);
            pthread_mutex_lock(&lock);
            open = nullptr; // no block is left to take
            if (--helping == 0) {
                pthread_cond_signal(&idle);
            }
        }
    }

    pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_cond_t offered = PTHREAD_COND_INITIALIZER;
    pthread_cond_t idle = PTHREAD_COND_INITIALIZER;
    Grid *open = nullptr;
    u32 helping = 0;
    std::atomic<u32> hired{0};
};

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

u32 workerCount() {
    static const u32 count = countWorkers();
    return count;
}

void execute(Launch &launch) {
    static Block *own = (catchMemoryFaults(), new Block(0));
    // The program may have changed the rounding mode, or been linked with -ffast-math.
    fenv_t programsEnvironment;
    fegetenv(&programsEnvironment);
    fesetenv(FE_DFL_ENV);
    Grid grid(launch);
    if (grid.blocks == 1) {
        grid.work(*own);
    } else {
        static Crew *crew = new Crew;
        crew->offer(grid);
        grid.work(*own);
        crew->awaitHelpers();
    }
    fesetenv(&programsEnvironment);
}

} // namespace cudabeans
