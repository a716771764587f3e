// One worker's choice of executor for each batch of a launch's blocks.
//
// Where lanes gather from all over memory, a plain loop over the threads can beat vector code. So
// for such a kernel the executor that is behind gets a short trial now and then.
#pragma once

#include "core/upgrade.h"
#include "executor/launch.h"

namespace cudabeans {

class Choice {
public:
    explicit Choice(const Launch &launch) : upgrade(*launch.upgrade), threads(*launch.kernel) {}

    // Ends the batch before. Returns how many of the blocks on offer are in the next.
    u64 begin(u64 offered) {
        const cb_kernel *compiled = upgrade.code;
        bool contested =
            compiled != nullptr && compiled->gathers && !threads.suspends && !upgrade.isForced;
        if (contested || upgrade.counting) {
            u64 now = nanoseconds();
            if (start != 0 && blocks != 0) {
                contested ? judge(now - start) : upgrade.spend(now - start);
            }
            start = now;
        }
        onTrial = contested && !onTrial && leadersPace != 0 && upgrade.trialCredit > 0;
        warpCode = upgrade.threadsLead == onTrial ? compiled : nullptr;
        return blocks = onTrial ? (offered + TRIAL_PARTS - 1) / TRIAL_PARTS : offered;
    }

    // Null if the batch is for the thread executor.
    const cb_kernel *warpCode = nullptr;

private:
    // A trial takes this part of a batch, and those that are lost this part of all time.
    static constexpr u64 TRIAL_PARTS = 4;
    static constexpr s64 TIME_PARTS = 32;

    // Neighbouring blocks need not be equal work, so one win proves little.
    static constexpr int WINS_TO_LEAD = 3;

    void judge(u64 time) {
        u64 pace = time / blocks;
        if (!onTrial) {
            leadersPace = pace;
            upgrade.trialCredit += time;
        } else if (pace + pace / 4 >= leadersPace) {
            upgrade.trialsWon = 0;
            upgrade.trialCredit = -TIME_PARTS * s64(time);
        } else if (++upgrade.trialsWon >= WINS_TO_LEAD) {
            upgrade.trialsWon = 0;
            upgrade.threadsLead = warpCode == nullptr;
        }
    }

    Upgrade &upgrade;
    const cb_kernel &threads;
    u64 start = 0, blocks = 0, leadersPace = 0;
    bool onTrial = false;
};

} // namespace cudabeans
