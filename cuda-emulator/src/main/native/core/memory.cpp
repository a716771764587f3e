#include "core/memory.h"

#include "checks/checks.h"
#include "core/process.h"
#include "core/ranges.h"
#include "core/report.h"
#include "executor/debugger.h"
#include "executor/signals.h"
#include "generated/device.h"

#include <list>
#include <mutex>
#include <sys/mman.h>
#include <unistd.h>

namespace cudabeans {
namespace {

// As on a GPU, small allocations share 2 MiB pages, so an overrun faults only when it leaves one.
constexpr u64 SLAB = 2 << 20;
constexpr u64 GRANULE = 512;
constexpr u64 HEAP_GRANULE = 16;
constexpr u64 GAP = 16 << 10;
constexpr u64 MAX_RESTING_COST = 256 << 20;
constexpr int RESERVED = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;

u64 roundUp(u64 bytes, u64 unit) {
    return (bytes + unit - 1) / unit * unit;
}

// Under the checks, a gap after each allocation keeps an overrun out of the next.
u64 withGap(u64 bytes, Owner owner) {
    return bytes + (!checking ? 0 : owner == Owner::KERNEL ? GRANULE : GAP);
}

bool mapAt(void *address, u64 bytes, int protection, int flags, int file = -1) {
    return mmap(address, bytes, protection, flags, file, 0) == address;
}

struct Memory {
    Memory() {
        if (!mapAt(reinterpret_cast<void *>(CB_DEVICE_START), CB_DEVICE_SPAN, PROT_NONE,
                   RESERVED) ||
            !mapAt(backingOf(CB_DEVICE_START), CB_DEVICE_SPAN, PROT_NONE, RESERVED)) {
            giveUp(
                "the addresses for device memory cannot be reserved; the emulator needs a 47-bit "
                "address space and no limit from ulimit -v");
        }
        slabs.give(CB_DEVICE_START + SLAB, CB_DEVICE_SPAN - SLAB);
        catchMemoryFaults();
    }

    // An unmapped slab follows each mapping.
    u64 map(u64 bytes, MemoryKind kind) {
        u64 address = slabs.take(bytes + SLAB);
        if (address != 0 && !(kind == MemoryKind::DEVICE ? mapForKernels(address, bytes)
                                                         : mapForBoth(address, bytes))) {
            unmap(address, bytes);
            return 0;
        }
        return address;
    }

    static bool mapForKernels(u64 address, u64 bytes) {
        // A debugger reads pages that the program cannot.
        if (isDebugging()) {
            return mapForBoth(address, bytes) &&
                   mprotect(reinterpret_cast<void *>(address), bytes, PROT_NONE) == 0;
        }
        bool mapped = mapAt(backingOf(address), bytes, PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED);
        madvise(backingOf(address), bytes, MADV_HUGEPAGE);
        return mapped;
    }

    static bool mapForBoth(u64 address, u64 bytes) {
        File pages = File::inMemory();
        constexpr int ACCESS = PROT_READ | PROT_WRITE;
        return ftruncate(pages.descriptor, bytes) == 0 &&
               mapAt(backingOf(address), bytes, ACCESS, MAP_SHARED | MAP_FIXED, pages.descriptor) &&
               mapAt(reinterpret_cast<void *>(address), bytes, ACCESS, MAP_SHARED | MAP_FIXED,
                     pages.descriptor);
    }

    void unmap(u64 address, u64 bytes) {
        mapAt(backingOf(address), bytes, PROT_NONE, RESERVED | MAP_FIXED);
        mapAt(reinterpret_cast<void *>(address), bytes, PROT_NONE, RESERVED | MAP_FIXED);
        recycle(slabs, address, bytes + SLAB);
    }

    // The checks can tell a use after free only while its addresses are not in use again.
    void recycle(FreeRanges &pool, u64 address, u64 bytes) {
        // Slabs cost only addresses.
        resting.push_back({&pool, address, bytes, &pool == &slabs ? bytes / 256 : bytes});
        restingCost += resting.back().cost;
        while (restingCost > (checking ? MAX_RESTING_COST : 0)) {
            resting.front().pool->give(resting.front().address, resting.front().bytes);
            restingCost -= resting.front().cost;
            resting.pop_front();
        }
    }

    static bool hasOwnMapping(u64 bytes) {
        return bytes > SLAB / 2;
    }

    // Variables are kept apart, so that overrunning an allocation does not change a format string.
    FreeRanges &poolOf(MemoryKind kind, Owner owner) {
        return pools[static_cast<int>(kind)][owner == Owner::MODULE];
    }

    u64 takeSmall(u64 bytes, MemoryKind kind, Owner owner) {
        FreeRanges &pool = poolOf(kind, owner);
        if (u64 address = pool.take(bytes)) {
            return address;
        }
        if (u64 slab = map(SLAB, kind)) {
            pool.give(slab, SLAB);
        }
        return pool.take(bytes);
    }

    struct Resting {
        FreeRanges *pool;
        u64 address, bytes, cost;
    };
    std::list<Resting> resting;
    u64 restingCost = 0;

    FreeRanges slabs;
    FreeRanges pools[3][2];
    std::map<u64, Allocation> allocations;
    u64 deviceBytes = 0;

    std::recursive_mutex lock;
    u64 heapInUse = 0; // under the checks, where each block is an allocation of its own
    bool hasHeap = false;
    FreeRanges heap;
    std::map<u64, u64> heapBlocks;
};

Memory &memory() {
    static Memory *only = new Memory;
    return *only;
}

struct Locked : std::lock_guard<std::recursive_mutex> {
    Locked() : lock_guard(memory().lock) {}
};

} // namespace

u64 allocate(u64 bytes, MemoryKind kind, Owner owner, u64 alignment) {
    Memory &all = memory();
    Locked locked;
    if (bytes > (kind == MemoryKind::DEVICE ? freeDeviceBytes() : CB_DEVICE_SPAN)) {
        return 0;
    }
    // Only variables ask for more than a granule's alignment, and they are never released.
    u64 padded = withGap(bytes, owner) + (alignment > GRANULE ? alignment : 0);
    u64 address = Memory::hasOwnMapping(padded)
                      ? all.map(roundUp(padded, SLAB), kind)
                      : all.takeSmall(roundUp(padded, GRANULE), kind, owner);
    if (address != 0) {
        address = roundUp(address, alignment);
        all.allocations[address] = {address, bytes, kind, owner};
        all.deviceBytes += kind == MemoryKind::DEVICE ? bytes : 0;
        if (checking) {
            noteAllocation(all.allocations[address]);
        }
    }
    return address;
}

void release(const Allocation &allocation) {
    Memory &all = memory();
    Locked locked;
    auto [address, bytes, kind, owner] = allocation;
    all.allocations.erase(address);
    all.deviceBytes -= kind == MemoryKind::DEVICE ? bytes : 0;
    if (checking) {
        noteRelease(address);
    }
    u64 padded = withGap(bytes, owner);
    if (Memory::hasOwnMapping(padded)) {
        all.unmap(address, roundUp(padded, SLAB));
    } else {
        all.recycle(all.poolOf(kind, owner), address, roundUp(padded, GRANULE));
    }
}

void releaseAt(u64 address) {
    Locked locked;
    release(*allocationAt(address));
}

bool handOver(u64 address, Owner from, Owner to) {
    Locked locked;
    auto found = memory().allocations.find(address);
    if (found == memory().allocations.end() || found->second.owner != from ||
        found->second.kind != MemoryKind::DEVICE) {
        return false;
    }
    found->second.owner = to;
    return true;
}

void releaseAllButVariables() {
    Memory &all = memory();
    Locked locked;
    for (auto next = all.allocations.begin(); next != all.allocations.end();) {
        const Allocation &allocation = (next++)->second;
        // What a stream or a graph holds goes with its last holder.
        if (allocation.owner != Owner::MODULE && allocation.owner != Owner::STREAM) {
            release(allocation);
        }
    }
    all.heapInUse = 0;
    all.hasHeap = false;
    all.heap = {};
    all.heapBlocks.clear();
}

const Allocation *allocationBefore(u64 address) {
    Locked locked;
    auto after = memory().allocations.upper_bound(address);
    return after == memory().allocations.begin() ? nullptr : &(--after)->second;
}

const Allocation *allocationAt(u64 address) {
    Locked locked;
    const Allocation *before = allocationBefore(address);
    return before != nullptr && address - before->address < before->bytes ? before : nullptr;
}

char *reserveForDebugger(u64 bytes, u64 mirroredStart, u64 mirroredBytes) {
    static u64 next = CB_DEVICE_START + 2 * CB_DEVICE_SPAN;
    Locked locked;
    u64 address = next;
    if (address + bytes > CB_DEVICE_START + CB_VIEW_DISTANCE ||
        !mapAt(backingOf(address), bytes, PROT_NONE, RESERVED)) {
        return nullptr;
    }
    next += roundUp(bytes, SLAB);
    return Memory::mapForBoth(address + mirroredStart, mirroredBytes) ? backingOf(address)
                                                                      : nullptr;
}

u64 freeDeviceBytes() {
    Locked locked;
    return CB_TOTAL_MEMORY - memory().deviceBytes;
}

u64 allocateFromHeap(u64 bytes, u64 heapBytes) {
    Memory &all = memory();
    Locked locked;
    if (bytes == 0 || bytes > heapBytes) {
        return 0;
    }
    if (checking) {
        u64 address = all.heapInUse + bytes > heapBytes
                          ? 0
                          : allocate(bytes, MemoryKind::DEVICE, Owner::KERNEL);
        all.heapInUse += address == 0 ? 0 : all.heapBlocks[address] = bytes;
        return address;
    }
    if (u64 start = all.hasHeap ? 0 : allocate(heapBytes, MemoryKind::DEVICE, Owner::KERNEL)) {
        all.hasHeap = true;
        all.heap.give(start, heapBytes);
    }
    u64 address = all.heap.take(roundUp(bytes, HEAP_GRANULE));
    if (address != 0) {
        all.heapBlocks[address] = roundUp(bytes, HEAP_GRANULE);
    }
    return address;
}

bool releaseToHeap(u64 address) {
    Memory &all = memory();
    Locked locked;
    auto block = all.heapBlocks.find(address);
    if (block == all.heapBlocks.end()) {
        return false;
    }
    if (checking) {
        all.heapInUse -= block->second;
        releaseAt(address);
    } else {
        all.heap.give(address, block->second);
    }
    all.heapBlocks.erase(block);
    return true;
}

} // namespace cudabeans
