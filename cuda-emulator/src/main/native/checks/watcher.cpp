// Checks each access of a block against the bounds of its memory, and against those before it.
#include "checks/watcher.h"

#include "checks/accusations.h"
#include "checks/order.h"
#include "core/positions.h"
#include "core/report.h"

#include <cstring>
#include <sys/mman.h>
#include <unistd.h>

namespace cudabeans {
namespace {

// A launch that may never end still shows what has been found.
constexpr u64 PUBLISHING_NANOSECONDS = 5'000'000'000;
constexpr u32 ACCESSES_PER_LOOK_AT_CLOCK = 1 << 20;

class AccessWatcher : public Watcher {
public:
    explicit AccessWatcher(Block &block) : block(block), accuse(block) {}

    void begin() override {
        ChecksLock locked;
        if (launchNumber != block.launch_number) {
            launchNumber = block.launch_number;
            listSharedVariables();
        }
        for (Region &variable : sharedVariables) {
            variable.shadow.markNothingWritten();
        }
        u32 threads = block.size.x * block.size.y * block.size.z;
        order.begin(*block.launch->order, block.number, threads);
        fenced.reset();
        firstBarrier = nullptr;
    }

    void pause() override {
        ChecksLock locked;
        settle();
    }

    [[gnu::flatten]] u8 *access(const Thread &thread, u64 address, u32 bytes) override {
        ChecksLock locked;
        settle();
        if (++accesses % ACCESSES_PER_LOOK_AT_CLOCK == 0 &&
            nanoseconds() - block.launch->start > PUBLISHING_NANOSECONDS) {
            publishFindings(false);
        }
        u32 traits = thread.site->traits;
        inShared = address - sharedStart() < CB_SHARED_SPAN;
        traits |= (traits & CB_INTO_SHARED) == 0 ? 0 : inShared ? CB_WRITES : CB_READS;
        Access access = {address, bytes, traits, order.stamp(thread.rank, placeOf(thread))};
        if ((traits & (CB_READS | CB_WRITES | CB_SYNCHRONIZES)) == 0 || permits(thread, access)) {
            return reinterpret_cast<u8 *>(backingOf(address));
        }
        return static_cast<u8 *>(memset(nowhere, 0, sizeof nowhere));
    }

    void note(const Thread &thread, cb_event event, u64 address, u64 bytes) override {
        ChecksLock locked;
        if (event == CB_FENCE) {
            fenced[thread.rank] = true;
        } else if (event == CB_FRAME) {
            std::vector<Frame> &own = frames[thread.slot];
            // What lies below the caller's frame was left by calls that have returned.
            while (!own.empty() && own.back().start < address + bytes + CB_FRAME_GAP) {
                own.pop_back();
            }
            own.push_back({address, bytes});
        } else if (firstBarrier == nullptr) {
            firstBarrier = thread.site;
            firstWaiter = order.stamp(thread.rank, placeOf(thread));
        } else if (firstBarrier != thread.site) {
            accuse.divergence(order.stamp(thread.rank, placeOf(thread)), firstWaiter);
        }
    }

    void passBarrier(bool everyone, u32 arrived, u32 waiting) override {
        ChecksLock locked;
        if (everyone) {
            firstBarrier = nullptr;
            order.passBarrier();
        } else {
            order.passNamedBarrier(arrived, waiting);
        }
    }

    void meet(u32 warp, u32 lanes, bool allAlive) override {
        ChecksLock locked;
        order.meet(warp, lanes, allAlive);
    }

private:
    struct Frame {
        u64 start, bytes;
    };

    // A store over another thread's, which is a race only if it changes the value.
    struct Overwrite {
        const Region *region = nullptr;
        Access access;
        Stamp other;
        u32 contested; // a bit for each of its bytes
        u8 before[Shadow::UNIT];
    };

    u64 sharedStart() const {
        return reinterpret_cast<u64>(block.shared) + CB_VIEW_DISTANCE;
    }

    void listSharedVariables() {
        const cb_kernel &kernel = *block.launch->kernel;
        sharedVariables.clear();
        auto add = [&](const std::string &name, u64 offset, u64 bytes) {
            Region &variable = sharedVariables.emplace_back();
            variable.address = sharedStart() + offset;
            variable.bytes = bytes;
            variable.name = name;
            variable.isVariable = true;
            variable.shadow = Shadow(bytes);
        };
        for (const cb_shared_variable *each = kernel.shared_variables; each->name != nullptr;
             each++) {
            add("the shared variable " + readableVariable(each->name), each->offset, each->bytes);
        }
        add("the launch's dynamic shared memory", kernel.dynamic_shared_offset,
            block.dynamic_shared_bytes);
    }

    // Inside a library, that is the line which called it, or else the one which launched it.
    Place placeOf(const Thread &thread) const {
        cb_site &site = *thread.site;
        const char *where = (site.traits & CB_IN_LIBRARY) == 0 ? site.where : thread.last_call;
        if (where != site.shown) {
            site.shown = where;
            site.place = where != nullptr && isUsersPosition(where) ? placeAt(where) : 0;
        }
        return site.place != 0 ? site.place : block.launch->place;
    }

    bool permits(const Thread &thread, Access &access) {
        if (access.address - block.local_start < block.local_bytes) {
            return isOwnLocal(thread, access) && isAligned(access, nullptr);
        }
        if (!inShared && !inDeviceRange(access.address)) {
            return permitsOnHost(access);
        }
        Region *region = regionFor(*thread.site, access);
        if (region == nullptr) {
            accuse.outsideAllMemory(access);
        } else if (!region->holds(access.address, access.bytes)) {
            accuse.outside(access, *region);
        } else if (region->isFreed) {
            accuse.afterFree(access, *region);
        } else if (isAligned(access, region)) {
            checkValue(*thread.site, access, *region);
            checkOrder(*thread.site, access, *region);
            return true;
        } else if (access.has(CB_WRITES)) {
            region->shadow.markWritten(access.address - region->address, access.bytes);
        }
        return false;
    }

    Region *regionFor(cb_site &site, const Access &access) {
        if (inShared) {
            s32 offset = access.address - sharedStart();
            for (Region &variable : sharedVariables) {
                if (offset <
                    s64(variable.address - sharedStart() + variable.bytes + CB_SHARED_GAP / 2)) {
                    return &variable;
                }
            }
            return &sharedVariables.back();
        }
        Region *latest = static_cast<Region *>(site.region);
        if (latest == nullptr || !latest->holds(access.address, access.bytes)) {
            site.region = regionNear(access.address);
        }
        return static_cast<Region *>(site.region);
    }

    bool isAligned(const Access &access, const Region *region) {
        bool aligned = (access.address & (access.bytes - 1)) == 0;
        if (!aligned) {
            accuse.misaligned(access, region);
        }
        return aligned;
    }

    bool isOwnLocal(const Thread &thread, const Access &access) {
        auto holds = [&](Frame frame) {
            return access.address - frame.start < frame.bytes &&
                   access.address + access.bytes <= frame.start + frame.bytes;
        };
        Frame meant = {thread.object, thread.site->object_bytes};
        if (meant.bytes == 0) {
            for (Frame frame : frames[thread.slot]) {
                if (holds(frame)) {
                    return true;
                }
                meant = access.address + CB_FRAME_GAP / 2 - frame.start < frame.bytes + CB_FRAME_GAP
                            ? frame
                            : meant;
            }
        }
        if (meant.bytes == 0) {
            accuse.outsideLocalMemory(access);
        } else if (!holds(meant)) {
            Region array;
            array.address = meant.start;
            array.bytes = meant.bytes;
            array.name = "local memory";
            accuse.outside(access, array);
        }
        return holds(meant);
    }

    // Parameters, registered memory and the runtime's own are mapped for kernels, and have no
    // stamps.
    bool permitsOnHost(const Access &access) {
        static const u64 pageBytes = sysconf(_SC_PAGESIZE);
        char *page = backingOf(access.address / pageBytes * pageBytes);
        unsigned char resident;
        if (page != mappedPage && mincore(page, 1, &resident) != 0) {
            accuse.outsideAllMemory(access);
            return false;
        }
        mappedPage = page;
        if (access.has(CB_SYNCHRONIZES)) {
            order.observe(access.stamp.rank(), access.stamp, false);
            order.publish(access.stamp.rank());
        }
        return isAligned(access, nullptr);
    }

    // A struct is copied with its padding, which lies beside bytes that were written.
    void checkValue(const cb_site &site, const Access &access, Region &region) {
        u64 offset = access.address - region.address;
        u16 &written = region.shadow.writtenAround(offset);
        u32 mask = Shadow::maskOf(offset, access.bytes);
        if (access.has(CB_READS) && (written & mask) != mask) {
            bool blank = access.has(CB_COPIES)
                             ? (written & (access.has(CB_IN_PIECES) ? ~0u : mask)) == 0
                             : false;
            u32 each = access.bytes / site.elements;
            for (u32 i = 0; i < site.elements && !access.has(CB_COPIES); i++) {
                bool matters = (site.used >> i & 1) != 0 || access.has(CB_WRITES);
                blank |= matters && (written & Shadow::maskOf(offset + i * each, each)) == 0;
            }
            if (blank && !isCubsScratch(access)) {
                accuse.uninitialized(access, region);
            }
        }
        written |= access.has(CB_WRITES) ? mask : 0;
    }

    // CUB reads past the items that it has put in shared memory, and drops the values.
    bool isCubsScratch(const Access &access) const {
        return inShared &&
               (access.has(CB_IN_CUB) || strstr(block.launch->name, "_ZN3cub") != nullptr);
    }

    void checkOrder(const cb_site &site, Access &access, Region &region) {
        u32 rank = access.stamp.rank();
        if (access.has(CB_WRITES) && fenced[rank]) {
            // The store after a fence is a flag, even if it is a plain one.
            fenced[rank] = false;
            access.traits |= CB_SYNCHRONIZES;
        }
        Stamp &read = latestReads[rank].stamp;
        if (!access.has(CB_WRITES)) {
            latestReads[rank] = {access.address, access.stamp};
        } else if (access.has(CB_SYNCHRONIZES) && latestReads[rank].address == access.address &&
                   read.block == order.block) {
            notePreludeToAtomic(read.place());
        }
        u64 offset = access.address - region.address;
        Chunk &chunk = region.shadow.chunkAt(offset);
        u32 step = chunk.stepFor(access.bytes);
        for (u32 byte = 0; byte < access.bytes; byte += step) {
            u32 cell = offset % Chunk::BYTES + byte;
            Stamp atomic = chunk.get(LAST_ATOMIC, cell);
            if (!access.has(CB_SYNCHRONIZES)) {
                races(access, region, chunk, cell, LAST_ATOMIC);
            }
            if (access.has(CB_WRITES)) {
                writeCell(access, region, chunk, cell, Shadow::maskOf(byte, step));
            } else {
                readCell(access, region, chunk, cell);
            }
            if (access.has(CB_SYNCHRONIZES) && site.used != 0) {
                order.observe(rank, atomic, inShared);
            }
        }
        if (access.has(CB_WRITES) && access.has(CB_SYNCHRONIZES)) {
            order.publish(rank);
        }
    }

    void readCell(const Access &access, const Region &region, Chunk &chunk, u32 cell) {
        races(access, region, chunk, cell, LAST_WRITE);
        if (!access.has(CB_SYNCHRONIZES)) {
            bool second =
                order.isConcurrent(chunk.get(FIRST_READ, cell), access.stamp.rank(), inShared);
            chunk.set(second ? SECOND_READ : FIRST_READ, cell, access.stamp);
        }
    }

    void writeCell(const Access &access, const Region &region, Chunk &chunk, u32 cell, u32 bytes) {
        Stamp earlier = chunk.get(LAST_WRITE, cell);
        if (!access.has(CB_READS) && order.isConcurrent(earlier, access.stamp.rank(), inShared)) {
            if (overwrite.region == nullptr) {
                overwrite = {&region, access, earlier, 0, {}};
                memcpy(overwrite.before, backingOf(access.address), access.bytes);
            }
            overwrite.contested |= bytes;
        } else {
            for (Slot slot : {LAST_WRITE, FIRST_READ, SECOND_READ}) {
                if (races(access, region, chunk, cell, slot)) {
                    break;
                }
            }
        }
        chunk.set(access.has(CB_SYNCHRONIZES) ? LAST_ATOMIC : LAST_WRITE, cell, access.stamp);
    }

    bool races(const Access &access, const Region &region, const Chunk &chunk, u32 cell,
               Slot slot) {
        const Stamp &other = chunk.get(slot, cell);
        bool concurrent = order.isConcurrent(other, access.stamp.rank(), inShared);
        if (concurrent) {
            accuse.race(access, region, other, slot);
        }
        return concurrent;
    }

    // By the next access, the store before it has been done.
    void settle() {
        if (overwrite.region == nullptr) {
            return;
        }
        const char *after = backingOf(overwrite.access.address);
        for (u32 left = overwrite.region->isFreed ? 0 : overwrite.contested; left != 0;
             left &= left - 1) {
            if (u8(after[__builtin_ctz(left)]) != overwrite.before[__builtin_ctz(left)]) {
                accuse.race(overwrite.access, *overwrite.region, overwrite.other, LAST_WRITE);
                break;
            }
        }
        overwrite.region = nullptr;
    }

    Block &block;
    Accusations accuse;
    BlockOrder order;
    u64 launchNumber = 0;
    u32 accesses = 0;
    bool inShared = false; // the access at hand
    std::vector<Region> sharedVariables;
    std::vector<Frame> frames[MAX_THREADS]; // by the slot of a thread
    std::bitset<MAX_THREADS> fenced;
    struct {
        u64 address;
        Stamp stamp;
    } latestReads[MAX_THREADS] = {};
    const cb_site *firstBarrier = nullptr;
    Stamp firstWaiter = {};
    Overwrite overwrite;
    const char *mappedPage = reinterpret_cast<const char *>(1);
    alignas(Shadow::UNIT) u8 nowhere[Shadow::UNIT];
};

} // namespace

Watcher *Watcher::create(Block &block) {
    return new AccessWatcher(block);
}

void beginWatching(Launch &launch) {
    static u32 blocksSoFar = 1;
    ChecksLock locked;
    launch.order = new LaunchOrder;
    launch.order->blocks =
        std::min<u64>(u64(launch.grid.x) * launch.grid.y * launch.grid.z, 1 << 30);
    if (blocksSoFar + launch.order->blocks < blocksSoFar) {
        blocksSoFar = 1;
    }
    launch.order->firstBlock = blocksSoFar;
    blocksSoFar += launch.order->blocks;
}

void endWatching(Launch &launch) {
    ChecksLock locked;
    delete launch.order;
    publishFindings();
}

Place placeOfRuntimeCall() {
    const Block *block = Block::runningHere();
    if (block == nullptr) {
        return placeOfCaller();
    }
    const char *call = block->runningThread().last_call;
    return call != nullptr && isUsersPosition(call) ? placeAt(call) : block->launch->place;
}

} // namespace cudabeans
