#include "checks/regions.h"

#include "checks/watcher.h"
#include "core/report.h"
#include "executor/launch.h"

#include <cstdlib>
#include <map>
#include <unistd.h>

namespace cudabeans {
namespace {

constexpr int FINDINGS_STATUS = 1;

struct Regions {
    std::map<u64, Region *> byAddress;
    std::vector<Region *> spare;
};

Regions &regions() {
    static Regions *only = new Regions;
    return *only;
}

Region *liveRegionAt(u64 address) {
    Region *region = regionNear(address);
    return region != nullptr && !region->isFreed && region->holds(address, 1) ? region : nullptr;
}

u64 addressBehind(const void *backing) {
    return reinterpret_cast<u64>(backing) + CB_VIEW_DISTANCE;
}

// Forgets the freed regions whose addresses are in use again.
void makeRoom(u64 address, u64 bytes) {
    auto &all = regions().byAddress;
    for (auto after = all.lower_bound(address + bytes); after != all.begin();) {
        Region *before = std::prev(after)->second;
        if (before->address + before->bytes <= address) {
            break;
        }
        all.erase(before->address);
        *before = {};
        regions().spare.push_back(before);
    }
}

void findLeaks() {
    struct Leak {
        const Region *first;
        u64 count, bytes;
    };
    std::map<std::string, Leak> byLine;
    for (auto [address, region] : regions().byAddress) {
        if (region->mustBeFreed && !region->isFreed) {
            Leak &leak = byLine.try_emplace(positionOf(region->allocatedAt), Leak{region, 0, 0})
                             .first->second;
            leak.count++;
            leak.bytes += region->bytes;
        }
    }
    for (auto &[line, leak] : byLine) {
        findingAt(Kind::LEAK, leak.first->allocatedAt).text =
            leak.count == 1
                ? "the program never frees the " + leak.first->description() +
                      " that it allocates here"
                : "the program never frees " + plural(leak.count, "allocation") +
                      " that it makes here, with " + plural(leak.bytes, "byte") + " in all";
    }
}

// It runs after the destructors of the program's own objects, which may free memory.
void concludeChecks(int status, void *process) {
    if (reinterpret_cast<intptr_t>(process) != getpid()) {
        return;
    }
    ChecksLock locked;
    // A program that gives up is not expected to tidy up.
    if (status == 0 && !deviceHasFaulted) {
        findLeaks();
    }
    publishFindings();
    if (status == 0 && hasPublishedFindings()) {
        fflush(nullptr);
        _exit(FINDINGS_STATUS);
    }
}

const int concluding = isCheckingAskedFor()
                           ? on_exit(concludeChecks, reinterpret_cast<void *>(intptr_t(getpid())))
                           : 0;

} // namespace

std::string Region::description() const {
    return isVariable ? name + " (" + plural(bytes, "byte") + ")"
                      : plural(bytes, "byte") + " of " + name;
}

std::string Region::describeMiss(u64 start, u32 count) const {
    s64 offset = start - address;
    std::string distance =
        offset < 0 ? plural(-offset, "byte") + " before the start"
        : u64(offset) < bytes
            ? "reaching " + plural(offset + count - bytes, "byte") + " past the end"
        : u64(offset) == bytes ? "just past the end"
                               : plural(offset - bytes, "byte") + " past the end";
    return distance + " of " + description();
}

void Region::annotate(Finding &finding) const {
    finding.notes.push_back({allocatedAt, "the " + description() + " were allocated here"});
    finding.notes.push_back({freedAt, "and freed here"});
}

Region *regionNear(u64 address) {
    auto &all = regions().byAddress;
    auto after = all.upper_bound(address);
    Region *next = after == all.end() ? nullptr : after->second;
    if (after == all.begin()) {
        return next;
    }
    Region *before = std::prev(after)->second;
    s64 beyond = address - before->address - before->bytes;
    // Running off an end is the commoner mistake.
    return next != nullptr && s64(next->address - address) < beyond / 4 ? next : before;
}

void noteAllocation(const Allocation &allocation) {
    static const char *const NAMES[] = {"device memory", "managed memory", "pinned memory"};
    ChecksLock locked;
    makeRoom(allocation.address, allocation.bytes);
    Region *region = regions().spare.empty() ? new Region : regions().spare.back();
    if (!regions().spare.empty()) {
        regions().spare.pop_back();
    }
    regions().byAddress[allocation.address] = region;
    region->address = allocation.address;
    region->bytes = allocation.bytes;
    region->name = NAMES[int(allocation.kind)];
    region->isVariable = allocation.owner == Owner::MODULE;
    region->mustBeFreed = !region->isVariable;
    region->allocatedAt = region->isVariable ? 0 : placeOfRuntimeCall();
    region->shadow = Shadow(allocation.bytes);
    // What the host writes is not seen.
    if (allocation.kind != MemoryKind::DEVICE) {
        region->shadow.markWritten(0, allocation.bytes);
    }
}

void noteRelease(u64 address) {
    ChecksLock locked;
    Region &region = *regions().byAddress[address];
    region.isFreed = true;
    region.freedAt = placeOfRuntimeCall();
    region.shadow = {};
}

void noteOwed(u64 address, bool owed) {
    ChecksLock locked;
    regions().byAddress[address]->mustBeFreed = owed;
}

void noteInitialized(u64 address, const std::string &name) {
    ChecksLock locked;
    Region &region = *regions().byAddress[address];
    region.shadow.markWritten(0, region.bytes);
    region.name = name;
    region.mustBeFreed &= !name.empty();
}

void noteWritten(const void *start, u64 bytes) {
    ChecksLock locked;
    if (Region *region = liveRegionAt(addressBehind(start))) {
        u64 offset = addressBehind(start) - region->address;
        region->shadow.markWritten(offset, std::min(bytes, region->bytes - offset));
    }
}

void noteCopied(const void *to, const void *from, u64 bytes) {
    {
        ChecksLock locked;
        Region *target = liveRegionAt(addressBehind(to)),
               *source = liveRegionAt(addressBehind(from));
        if (target != nullptr && source != nullptr) {
            u64 start = addressBehind(to) - target->address;
            u64 shift = addressBehind(from) - source->address - start;
            Shadow::forEachUnit(start, bytes, [&](u64 at, u32 count) {
                for (u64 byte = at; byte < at + count; byte++) {
                    target->shadow.writtenAround(at) |= source->shadow.isWritten(byte + shift)
                                                        << byte % Shadow::UNIT;
                }
            });
            return;
        }
    }
    noteWritten(to, bytes);
}

// Programs often fetch more than they filled, so only a copy of nothing at all is a mistake.
void checkCopyOut(const void *from, u64 bytes, Place call) {
    ChecksLock locked;
    Region *region = liveRegionAt(addressBehind(from));
    if (region == nullptr) {
        return;
    }
    u64 start = addressBehind(from) - region->address;
    for (u64 byte = start; byte < start + bytes; byte++) {
        if (region->shadow.isWritten(byte)) {
            return;
        }
    }
    Finding &finding = findingAt(Kind::UNINITIALIZED, call);
    if (finding.text.empty()) {
        finding.text = "the host copied " + plural(bytes, "byte") +
                       " from device memory, and nothing has written any of them";
        region->annotate(finding);
        publishFindings();
    }
}

bool reportHostAccess(u64 address, const void *instruction) {
    ChecksLock locked;
    Region *region = regionNear(address);
    if (region == nullptr) {
        return false;
    }
    bool inside = region->holds(address, 1),
         isDevice = region->name == "device memory" || region->isVariable;
    Kind kind = isDevice ? Kind::DEVICE_POINTER
                : inside ? Kind::USE_AFTER_FREE
                         : Kind::OUT_OF_BOUNDS;
    Finding &finding = findingAt(kind, placeOfCaller(instruction));
    finding.text = "host code touched " +
                   (inside ? "byte " + std::to_string(address - region->address) + " of " +
                                 region->description()
                           : "memory " + region->describeMiss(address, 1)) +
                   (isDevice ? ", which only kernels can reach; copy it with cudaMemcpy, or "
                               "allocate it with cudaMallocManaged"
                    : inside ? " after it was freed"
                             : "");
    region->annotate(finding);
    publishFindings();
    return true;
}

} // namespace cudabeans
