// Moving a kernel from the thread executor to the warp executor, without ever waiting for that.
#pragma once

#include "core/compiler.h"

#include <atomic>

namespace cudabeans {

// The warp executor's code for one kernel and one shape of block. It is never destroyed.
class Upgrade {
public:
    // Takes the code if the cache has it.
    Upgrade(const Ptx &ptx, const std::string &kernel, cb_dim block);

    // For any thread. Once threads have spent long enough on the kernel, it is compiled meanwhile.
    void spend(u64 nanoseconds);

    std::atomic<const cb_kernel *> code{nullptr};

    // Whether the time on the thread executor is still being added up.
    std::atomic<bool> counting{false};

    // Whether the user has named an executor.
    const bool isForced;

    // For the class Choice. The first trial comes after a millisecond.
    std::atomic<bool> threadsLead{false};
    std::atomic<s64> trialCredit{-1'000'000};
    std::atomic<int> trialsWon{0};

    // Whether its latest launch was over before other workers could have joined in.
    std::atomic<bool> wasBrief{false};

private:
    bool adopt();
    void compileInAnotherProcess();
    void explain(const std::string &outcome) const;

    const Ptx &ptx;
    const std::string kernel;
    const cb_dim block;
    const std::string variant;
    std::atomic<u64> spent{0};
};

} // namespace cudabeans
