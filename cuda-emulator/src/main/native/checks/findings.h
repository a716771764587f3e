// Collects what the checks find, so that one mistake is reported once.
#pragma once

#include "checks/checks.h"

#include <atomic>
#include <bitset>
#include <unistd.h>
#include <vector>

namespace cudabeans {

// All state of the checks is behind one lock. Every access takes it and hardly any finds it taken,
// where a mutex would cost a quarter of the time.
class ChecksLock {
public:
    ChecksLock() {
        while (taken.exchange(true, std::memory_order_acquire)) {
            usleep(RETRY_MICROSECONDS);
        }
    }

    ~ChecksLock() {
        taken.store(false, std::memory_order_release);
    }

    ChecksLock(const ChecksLock &) = delete;

private:
    static constexpr u32 RETRY_MICROSECONDS = 20;
    static inline std::atomic<bool> taken{false};
};

// For those who cannot wait for "checking" to be initialised.
bool isCheckingAskedFor();

enum class Kind {
    OUT_OF_BOUNDS,
    USE_AFTER_FREE,
    MISALIGNED,
    RACE,
    UNINITIALIZED,
    BARRIER_DIVERGENCE,
    HOST_POINTER,
    DEVICE_POINTER,
    LEAK
};

// Takes FILE:LINE.
[[gnu::noinline]] Place placeAt(const std::string &where);

// The same as placeOfHostCall, for one who holds the lock.
Place placeOfCaller(const void *faulting = nullptr);

// FILE:LINE, or empty.
std::string positionOf(Place place);

// Says that a line reads a value only to update it atomically, which is no race.
void notePreludeToAtomic(Place place);

struct Finding {
    struct Note {
        Place place;
        std::string text;
    };

    // Counts a thread, unless it has been.
    void count(u32 block, u32 rank);

    Kind kind;
    Place place;
    std::string text; // empty when it is new
    std::vector<Note> notes;
    Place readAgainstAtomic = 0;

    u64 threads = 0;
    u32 latestBlock = 0;
    std::bitset<1024> inLatestBlock;
};

// A race has two places, in either order.
Finding &findingAt(Kind kind, Place place, Place other = 0);

// Prints those that are new. During a launch their counts are not final.
[[gnu::noinline]] void publishFindings(bool launchIsOver = true);

bool hasPublishedFindings();

std::string plural(u64 count, const char *noun);

} // namespace cudabeans
