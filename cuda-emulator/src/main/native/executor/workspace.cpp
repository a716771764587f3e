#include "executor/workspace.h"

#include "core/memory.h"
#include "core/report.h"
#include "executor/debugger.h"

#include <sys/mman.h>
#include <unistd.h>

namespace cudabeans {
namespace {

// For the runtime's own calls from a kernel, and for a signal handler.
constexpr u64 SERVICE_STACK_BYTES = 64 << 10;

// Our frames are larger than a GPU's, so recursion gets a multiple of the device's stack limit.
constexpr u64 RECURSION_FACTOR = 32;
constexpr u64 MIN_RECURSION_BYTES = 256 << 10;

constexpr u64 CACHE_LINE = 64;

// One slot's worth is left on each side, which a stray index into a local array may hit.
constexpr u64 SLOTS = MAX_THREADS + 2;

// With the gaps that the checks leave between variables.
constexpr u64 MAX_SHARED_EXTENT = 64 << 20;

char *reserveAddresses(u64 bytes) {
    void *start =
        mmap(nullptr, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED) {
        giveUp("there is not enough memory for the threads of a block");
    }
    madvise(start, bytes, MADV_NOHUGEPAGE);
    return static_cast<char *>(start);
}

// Makes the given part accessible, and the rest not.
char *reserveForKernels(u64 bytes, u64 openStart, u64 openBytes) {
    char *start = isDebugging() ? reserveForDebugger(bytes, openStart, openBytes) : nullptr;
    if (start == nullptr) {
        start = reserveAddresses(bytes);
        mprotect(start + openStart, openBytes, PROT_READ | PROT_WRITE);
    }
    return start;
}

} // namespace

Slots::~Slots() {
    if (start != nullptr) {
        munmap(start - stride, SLOTS * stride);
    }
}

void Slots::reserve(u64 bytesEach) {
    if (bytesEach <= stride && start != nullptr) {
        return;
    }

    if (start != nullptr) {
        munmap(start - stride, SLOTS * stride);
    }
    // An odd number of lines keeps the slots' tops from competing for the same cache sets.
    stride = ((bytesEach / CACHE_LINE + 8) / 8 * 8 + 3) * CACHE_LINE;
    start = reserveForKernels(SLOTS * stride, 0, SLOTS * stride) + stride;
}

Workspace::Workspace()
    : shared(reinterpret_cast<u8 *>(reserveForKernels(SHARED_GUARD + CB_SHARED_SPAN, SHARED_GUARD,
                                                      MAX_SHARED_EXTENT)) +
             SHARED_GUARD),
      sharedBytes(MAX_SHARED_EXTENT) {}

Workspace::~Workspace() {
    munmap(shared - SHARED_GUARD, SHARED_GUARD + CB_SHARED_SPAN);
}

void Workspace::prepare(const Launch &launch, const cb_kernel &kernel) {
    u64 recursion = 0;
    if (kernel.recursive) {
        recursion = MIN_RECURSION_BYTES + RECURSION_FACTOR * launch.stackLimitBytes;
    }
    // A function tests the limit once its frame is made, so a whole frame must fit below it.
    stackMargin = SERVICE_STACK_BYTES + kernel.stack_bytes;
    stacks.reserve(stackMargin + 2 * kernel.stack_bytes + recursion);
    locals.reserve(kernel.local_bytes + recursion);

    // Shared memory beyond what the launch asked for faults, to the nearest page.
    static const u64 page = sysconf(_SC_PAGESIZE);
    u64 wanted =
        (kernel.dynamic_shared_offset + launch.dynamicSharedBytes + page - 1) / page * page;
    if (wanted > sharedBytes) {
        mprotect(shared, wanted, PROT_READ | PROT_WRITE);
    } else if (wanted < sharedBytes) {
        mprotect(shared + wanted, sharedBytes - wanted, PROT_NONE);
    }
    sharedBytes = wanted;
}

} // namespace cudabeans
