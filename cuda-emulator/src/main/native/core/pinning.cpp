// A kernel needs a second view of the pages, and Linux gives that only of shared ones. So private
// pages are swapped for shared copies, and swapped back when the last range in them is unpinned.
#include "core/pinning.h"

#include "core/memory.h"
#include "core/report.h"
#include "executor/fiber.h"
#include "executor/signals.h"

#include <atomic>
#include <cstdio>
#include <cstring>
#include <map>
#include <sched.h>
#include <sys/mman.h>
#include <unistd.h>
#include <vector>

namespace cudabeans {
namespace {

// Whole pages within one mapping of the program.
struct Pages {
    u64 start, end;
    int protection;
    bool wasShared;

    char *own() const {
        return reinterpret_cast<char *>(start);
    }
};

struct Pinned {
    std::map<u64, PinnedRange> ranges;
    std::vector<Pages> viewed;
};

Pinned &pinned() {
    static Pinned *only = new Pinned;
    return *only;
}

std::atomic<u64> movedStart, movedEnd;
std::atomic<bool> moving;

u64 pageBelow(u64 address) {
    static const u64 page = sysconf(_SC_PAGESIZE);
    return address / page * page;
}

u64 pageAbove(u64 address) {
    return -pageBelow(-address);
}

// Gives the pages' content to another mapping and puts that in their place, or a second view of it
// if it is to stay. Other threads that write meanwhile are held in the fault handler.
void replace(const Pages &pages, char *substitute, bool stays) {
    struct Swap {
        Pages pages;
        char *substitute;
        bool stays;
        void *caller;
    };
    // The pages may be the caller's own stack, so this runs on another.
    alignas(16) static char stack[64 << 10];
    static Swap swap;
    swap = {pages, substitute, stays, nullptr};
    movedStart = pages.start;
    movedEnd = pages.end;
    moving = true;
    cb_start_fiber(
        &swap.caller, stack + sizeof stack,
        [](void *) {
            u64 bytes = swap.pages.end - swap.pages.start;
            mprotect(swap.pages.own(), bytes, PROT_READ);
            memcpy(swap.substitute, swap.pages.own(), bytes);
            mremap(swap.substitute, swap.stays ? 0 : bytes, bytes, MREMAP_MAYMOVE | MREMAP_FIXED,
                   swap.pages.own());
            mprotect(swap.pages.own(), bytes, swap.pages.protection);
            moving = false;
            void *abandoned;
            cb_switch_fiber(&abandoned, swap.caller);
        },
        nullptr);
}

void openView(const Pages &pages) {
    u64 bytes = pages.end - pages.start;
    char *view = backingOf(pages.start);
    if (mmap(view, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE,
             -1, 0) != view) {
        giveUp(
            "cudaHostRegister cannot show memory at this address to kernels; use cudaMallocHost, "
            "or link the program with -pie");
    }
    if (pages.wasShared) {
        mremap(pages.own(), 0, bytes, MREMAP_MAYMOVE | MREMAP_FIXED, view);
    } else {
        replace(pages, view, true);
    }
    pinned().viewed.push_back(pages);
}

void closeView(const Pages &pages) {
    u64 bytes = pages.end - pages.start;
    munmap(backingOf(pages.start), bytes);
    // The program may have freed them first.
    if (!pages.wasShared && msync(pages.own(), bytes, MS_ASYNC) == 0) {
        void *copy =
            mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (copy != MAP_FAILED) {
            replace(pages, static_cast<char *>(copy), false);
        }
    }
}

// Empty unless all of it can be read.
std::vector<Pages> mappingsOf(u64 start, u64 end) {
    std::vector<Pages> found;
    FILE *maps = fopen("/proc/self/maps", "re");
    unsigned long long low, high;
    char mode[5];
    while (maps != nullptr && start < end &&
           fscanf(maps, "%llx-%llx %4s%*[^\n]", &low, &high, mode) == 3) {
        if (low <= start && start < high && mode[0] == 'r') {
            int protection =
                PROT_READ | (mode[1] == 'w' ? PROT_WRITE : 0) | (mode[2] == 'x' ? PROT_EXEC : 0);
            found.push_back({start, std::min<u64>(high, end), protection, mode[3] == 's'});
            start = found.back().end;
        }
    }
    if (maps != nullptr) {
        fclose(maps);
    }
    return start < end ? std::vector<Pages>() : found;
}

const PinnedRange *rangeWithin(u64 start, u64 end) {
    auto after = pinned().ranges.lower_bound(end);
    if (after == pinned().ranges.begin()) {
        return nullptr;
    }
    const PinnedRange &range = (--after)->second;
    return range.address + range.bytes > start ? &range : nullptr;
}

// The pages of a range that hold nothing of another.
Pages ownPagesOf(const PinnedRange &range) {
    Pages pages = {pageBelow(range.address), pageAbove(range.address + range.bytes), 0, false};
    if (rangeWithin(pages.start, range.address) != nullptr) {
        pages.start = pageAbove(range.address);
    }
    if (rangeWithin(range.address + range.bytes, pages.end) != nullptr) {
        pages.end = pageBelow(range.address + range.bytes);
    }
    return pages;
}

} // namespace

Pinning pin(PinnedRange range) {
    if (rangeWithin(range.address, range.address + range.bytes) != nullptr) {
        return Pinning::OVERLAPS;
    }
    catchMemoryFaults();
    if (Pages wanted = ownPagesOf(range); wanted.start < wanted.end) {
        std::vector<Pages> mappings = mappingsOf(wanted.start, wanted.end);
        if (mappings.empty()) {
            return Pinning::NOT_MAPPED;
        }
        for (const Pages &pages : mappings) {
            openView(pages);
        }
    }
    pinned().ranges[range.address] = range;
    return Pinning::DONE;
}

bool unpin(u64 address) {
    auto found = pinned().ranges.find(address);
    if (found == pinned().ranges.end()) {
        return false;
    }
    PinnedRange range = found->second;
    pinned().ranges.erase(found);
    Pages unused = ownPagesOf(range);
    std::vector<Pages> kept;
    for (Pages pages : pinned().viewed) {
        Pages before = pages, inside = pages, after = pages;
        before.end = std::min(pages.end, unused.start);
        after.start = std::max(pages.start, unused.end);
        inside.start = std::max(pages.start, unused.start);
        inside.end = std::min(pages.end, unused.end);
        if (inside.start >= inside.end) {
            kept.push_back(pages);
            continue;
        }
        closeView(inside);
        for (const Pages &rest : {before, after}) {
            if (rest.start < rest.end) {
                kept.push_back(rest);
            }
        }
    }
    pinned().viewed = kept;
    return true;
}

void unpinAll() {
    while (!pinned().ranges.empty()) {
        unpin(pinned().ranges.begin()->first);
    }
}

const PinnedRange *pinnedRangeAt(u64 address) {
    return rangeWithin(address, address + 1);
}

bool metMovingPages(u64 address) {
    // The handler may run only after the move is over; a second fault there is the program's own.
    __attribute__((tls_model("initial-exec"))) static thread_local u64 retried;
    if (address < movedStart || address >= movedEnd || (!moving && retried == address)) {
        return false;
    }
    retried = address;
    while (moving) {
        sched_yield();
    }
    return true;
}

} // namespace cudabeans
