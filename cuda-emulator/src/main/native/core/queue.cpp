// Each task that is ready gets a thread at once, so one that waits for the host or for another
// stream holds nothing else up.
#include "core/queue.h"

#include "core/process.h"
#include "core/report.h"
#include "executor/launch.h"

#include <cstdlib>
#include <ctime>
#include <list>
#include <pthread.h>
#include <sched.h>

namespace cudabeans {

struct Task {
    WorkPointer work;
    u32 unmet = 0;
    bool awaited = false;
    std::atomic<bool> done{false};
    std::vector<TaskPointer> dependents;
};

namespace {

constexpr u32 MAX_RUNNERS = 128;
constexpr u32 MAX_PENDING = 1 << 14;

// Waking a thread takes longer than most small launches.
constexpr u64 SPIN_NANOSECONDS = 50'000;

// A GPU abandons its work at exit. Ours gets this long to show its faults.
constexpr time_t EXIT_GRACE_SECONDS = 2;

template <typename Condition> bool spinUntil(Condition holds) {
    for (u64 end = nanoseconds() + SPIN_NANOSECONDS; !holds(); sched_yield()) {
        if (nanoseconds() > end) {
            return false;
        }
    }
    return true;
}

class Queue {
public:
    TaskPointer add(WorkPointer work, const std::vector<TaskPointer> &after) {
        TaskPointer task = std::make_shared<Task>();
        task->work = std::move(work);
        pthread_mutex_lock(&lock);
        pending++;
        for (const TaskPointer &earlier : after) {
            if (!isDone(earlier)) {
                earlier->dependents.push_back(task);
                task->unmet++;
            }
        }
        if (task->unmet == 0) {
            admit({task});
            rouseRunners();
        }
        pthread_mutex_unlock(&lock);
        return task;
    }

    void await(Task &task) {
        if (!spinUntil([&] { return task.done.load(); })) {
            pthread_mutex_lock(&lock);
            task.awaited = true;
            while (!task.done) {
                pthread_cond_wait(&progressed, &lock);
            }
            pthread_mutex_unlock(&lock);
        }
    }

    void awaitRoom() {
        pthread_mutex_lock(&lock);
        while (pending > MAX_PENDING / 2) {
            pthread_cond_wait(&progressed, &lock);
        }
        pthread_mutex_unlock(&lock);
    }

    void drainAtExit() {
        if (exiting.exchange(true) || servesDevice()) {
            return;
        }
        timespec deadline;
        clock_gettime(CLOCK_REALTIME, &deadline);
        deadline.tv_sec += EXIT_GRACE_SECONDS;
        pthread_mutex_lock(&lock);
        while (pending > 0 && pthread_cond_timedwait(&progressed, &lock, &deadline) == 0) {
        }
        pthread_mutex_unlock(&lock);
    }

    void noteCompilationSince(u64 start) {
        pthread_mutex_lock(&lock);
        if (pending == 0) {
            pausedTime += nanoseconds() - (idleSince > start ? idleSince : start);
        }
        pthread_mutex_unlock(&lock);
    }

    std::atomic<u32> pending{0};
    std::atomic<u64> pausedTime{0};
    std::atomic<bool> exiting{false};

private:
    // Takes tasks that have nothing left to wait for.
    void admit(std::vector<TaskPointer> free) {
        for (size_t i = 0; i < free.size(); i++) {
            Task &task = *free[i];
            if (task.work != nullptr && !task.work->isInstant()) {
                ready.push_back(free[i]);
                readyCount++;
                continue;
            }
            if (task.work != nullptr) {
                task.work->run();
            }
            complete(task, free);
        }
    }

    void complete(Task &task, std::vector<TaskPointer> &freed) {
        for (TaskPointer &dependent : task.dependents) {
            if (--dependent->unmet == 0) {
                freed.push_back(std::move(dependent));
            }
        }
        task.dependents.clear();
        if (--pending == 0) {
            idleSince = nanoseconds();
        }
        task.done = true;
        if (task.awaited || pending == MAX_PENDING / 2 || exiting) {
            pthread_cond_broadcast(&progressed);
        }
    }

    void rouseRunners() {
        while (readyCount > looking && (sleeping > 0 || runners < MAX_RUNNERS)) {
            looking++;
            if (sleeping > 0) {
                sleeping--;
                wakeUps++;
                pthread_cond_signal(&offered);
            } else {
                hire();
            }
        }
    }

    void hire();

    [[noreturn]] void serve() {
        pthread_mutex_lock(&lock);
        while (true) {
            TaskPointer task = take();
            pthread_mutex_unlock(&lock);
            task->work->run();
            task->work = nullptr;
            pthread_mutex_lock(&lock);
            looking++;
            std::vector<TaskPointer> freed;
            complete(*task, freed);
            admit(std::move(freed));
            rouseRunners();
        }
    }

    TaskPointer take() {
        if (readyCount == 0 && looking == 1) {
            pthread_mutex_unlock(&lock);
            spinUntil([&] { return readyCount > 0; });
            pthread_mutex_lock(&lock);
        }
        while (readyCount == 0) {
            looking--;
            sleeping++;
            while (wakeUps == 0) {
                pthread_cond_wait(&offered, &lock);
            }
            wakeUps--;
        }
        looking--;
        readyCount--;
        TaskPointer task = std::move(ready.front());
        ready.pop_front();
        return task;
    }

    pthread_mutex_t lock = PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP;
    pthread_cond_t offered = PTHREAD_COND_INITIALIZER;
    pthread_cond_t progressed = PTHREAD_COND_INITIALIZER;
    std::list<TaskPointer> ready;
    std::atomic<u32> readyCount{0};
    u32 runners = 0, sleeping = 0, wakeUps = 0;
    u32 looking = 0; // runners that will look for a task without being woken again
    u64 idleSince = 0;
};

Queue &queue() {
    static Queue *only = new Queue;
    return *only;
}

void Queue::hire() {
    if (runners++ == 0) {
        atexit([] { queue().drainAtExit(); });
    }
    if (!startThread(
            "cuda-stream", [](void *) -> void * { queue().serve(); }, nullptr)) {
        giveUp("the emulator cannot start a thread; ulimit -u may be too low");
    }
}

} // namespace

TaskPointer enqueue(WorkPointer work, const std::vector<TaskPointer> &after) {
    return queue().add(std::move(work), after);
}

bool isDone(const TaskPointer &task) {
    return task == nullptr || task->done;
}

void await(const TaskPointer &task) {
    if (!isDone(task)) {
        queue().await(*task);
    }
}

void awaitRoomInQueue() {
    if (queue().pending > MAX_PENDING && !servesDevice()) {
        queue().awaitRoom();
    }
}

void abandonQueue() {
    queue().exiting = true;
}

bool isExiting() {
    return queue().exiting;
}

u64 deviceTime() {
    return nanoseconds() - queue().pausedTime;
}

void noteCompilationSince(u64 start) {
    queue().noteCompilationSince(start);
}

} // namespace cudabeans
