// The device's work, and the threads that do it while the program goes on.
#pragma once

#include "device/contract.h"

#include <atomic>
#include <memory>
#include <vector>

namespace cudabeans {

// A launch, a copy or the like, with all its arguments. A graph runs the same one many times.
class Work {
public:
    virtual ~Work() = default;
    virtual void run() = 0;

    // Whether it is too short to be worth a thread.
    virtual bool isInstant() const {
        return false;
    }
};

using WorkPointer = std::shared_ptr<Work>;

struct Task;
using TaskPointer = std::shared_ptr<Task>;

// A null task counts as done, and null work as nothing to do.
TaskPointer enqueue(WorkPointer work, const std::vector<TaskPointer> &after);
bool isDone(const TaskPointer &task);

// These block, so the caller must hold no lock that work may need.
void await(const TaskPointer &task);
void awaitRoomInQueue();

// For the child of a fork, which has none of the threads.
void abandonQueue();

// Once the program is ending, its own functions must no longer be called.
bool isExiting();

// The clock of events. It stands still while the device waits for a kernel to be compiled.
u64 deviceTime();
void noteCompilationSince(u64 start);

} // namespace cudabeans
