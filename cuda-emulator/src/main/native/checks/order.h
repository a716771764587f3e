// Which accesses of a launch must have come before which.
//
// One clock counts the launch's synchronisations. Barriers and the meetings of a warp are followed
// exactly. For atomic and volatile accesses, each thread has the time of its latest write, which
// publishes all that it knows, and that of the latest write that it has seen. An access is ordered
// if it is earlier than both. That never raises a false alarm, but two unrelated locks can hide a
// race.
#pragma once

#include "checks/shadow.h"

#include <array>
#include <unordered_map>

namespace cudabeans {

// What a block has published: all its accesses before a time, and each thread's before another.
struct Published {
    bool covers(Stamp stamp) const {
        return stamp.time < ofAll || stamp.time < ofThread[stamp.rank()];
    }

    u32 ofAll = 0;
    std::vector<u32> ofThread;
};

struct LaunchOrder {
    // It stops at its end, and from then on everything counts as ordered.
    u32 tick() {
        return time += time != ~0u;
    }

    u32 firstBlock = 0, blocks = 0; // numbers that no other launch has
    u32 time = 1;
    std::unordered_map<u32, Published> published;
};

class BlockOrder {
public:
    void begin(LaunchOrder &next, u32 number, u32 threadCount) {
        launch = &next;
        block = next.firstBlock + number;
        own = nullptr;
        barrierTime = seenByAll = seenBySome = 0;
        seen.assign(threadCount, {});
        warps.resize((threadCount + LANES - 1) / LANES);
        for (Warp &warp : warps) {
            warp.metTime = 0;
            warp.pairs.clear();
        }
    }

    Stamp stamp(u32 rank, Place place) const {
        return {block, launch->time, place << Stamp::RANK_BITS | rank};
    }

    // In shared memory, the stamps of other blocks are left over from those.
    bool isConcurrent(const Stamp &other, u32 rank, bool shared) const {
        if (other.block == block) {
            return other.rank() != rank && other.time >= barrierTime &&
                   !isKnownInBlock(other, rank);
        }
        return !shared && other.block - launch->firstBlock < launch->blocks &&
               !isKnownFromAfar(other, rank);
    }

    void publish(u32 rank) {
        if (own == nullptr) {
            own = &launch->published[block];
            own->ofThread.resize(seen.size());
        }
        own->ofAll = barrierTime;
        const Warp &warp = warps[rank / LANES];
        if (warp.metTime > barrierTime || !warp.pairs.empty()) {
            for (u32 other = rank / LANES * LANES;
                 other < seen.size() && other / LANES == rank / LANES; other++) {
                raise(own->ofThread[other], warp.timeKnown(rank, other));
            }
        }
        own->ofThread[rank] = launch->tick();
    }

    // The thread has read what an atomic or volatile access wrote.
    void observe(u32 rank, Stamp write, bool shared) {
        if (shared ? write.block == block : write.block - launch->firstBlock < launch->blocks) {
            raise(seen[rank].inBlock, write.time + 1);
            raise(seen[rank].inLaunch, shared ? seenBySome : write.time + 1);
            raise(seenBySome, seen[rank].inLaunch);
        }
    }

    void passBarrier() {
        barrierTime = launch->tick();
        seenByAll = seenBySome;
    }

    // The sets are masks of warps.
    void passNamedBarrier(u32 arrived, u32 waiting) {
        for (u32 rank = 0; rank < seen.size(); rank++) {
            if (arrived >> rank / LANES & 1) {
                publish(rank);
            }
        }
        for (u32 rank = 0; rank < seen.size(); rank++) {
            if (waiting >> rank / LANES & 1) {
                observe(rank, stamp(rank, 0), true);
            }
        }
    }

    void meet(u32 warpNumber, u32 lanes, bool allAlive) {
        Warp &warp = warps[warpNumber];
        u32 now = launch->tick();
        Seen joint;
        Times known = {};
        if (allAlive) {
            warp.metTime = now;
        } else {
            warp.pairs.resize(LANES);
        }
        for (u32 left = lanes; left != 0; left &= left - 1) {
            u32 lane = __builtin_ctz(left);
            raise(joint.inBlock, seen[warpNumber * LANES + lane].inBlock);
            raise(joint.inLaunch, seen[warpNumber * LANES + lane].inLaunch);
            for (u32 other = 0; !allAlive && other < LANES; other++) {
                raise(known[other], lanes >> other & 1 ? now : warp.pairs[lane][other]);
            }
        }
        for (u32 left = lanes; left != 0; left &= left - 1) {
            seen[warpNumber * LANES + __builtin_ctz(left)] = joint;
            if (!allAlive) {
                warp.pairs[__builtin_ctz(left)] = known;
            }
        }
    }

    u32 block = 0;

private:
    static constexpr u32 LANES = 32;
    using Times = std::array<u32, LANES>;

    struct Seen {
        u32 inBlock = 0, inLaunch = 0;
    };

    struct Warp {
        // One thread knows of the other's accesses before this.
        u32 timeKnown(u32 rank, u32 other) const {
            return pairs.empty() ? metTime : std::max(metTime, pairs[rank % LANES][other % LANES]);
        }

        u32 metTime;
        std::vector<Times> pairs; // empty until only some of its lanes meet
    };

    static void raise(u32 &time, u32 atLeast) {
        time = std::max(time, atLeast);
    }

    bool isKnownInBlock(Stamp other, u32 rank) const {
        return (other.rank() / LANES == rank / LANES &&
                other.time < warps[rank / LANES].timeKnown(rank, other.rank())) ||
               (other.time < seen[rank].inBlock && own != nullptr && own->covers(other)) ||
               launch->time == ~0u;
    }

    bool isKnownFromAfar(Stamp other, u32 rank) const {
        if (other.time >= std::max(seen[rank].inLaunch, seenByAll)) {
            return launch->time == ~0u;
        }
        auto theirs = launch->published.find(other.block);
        return theirs != launch->published.end() && theirs->second.covers(other);
    }

    LaunchOrder *launch = nullptr;
    Published *own = nullptr;
    u32 barrierTime = 0, seenByAll = 0, seenBySome = 0;
    std::vector<Seen> seen;
    std::vector<Warp> warps;
};

} // namespace cudabeans
