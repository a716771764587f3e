#include "checks/accusations.h"

#include "checks/order.h"
#include "core/report.h"

namespace cudabeans {
namespace {

constexpr u64 NULL_PAGE_BYTES = 1 << 20;
constexpr u64 HOST_ADDRESS_END = 1ull << 47;

std::string indexIn(cb_dim size, u64 number) {
    return format("(%u,%u,%u)", u32(number % size.x), u32(number / size.x % size.y),
                  u32(number / size.x / size.y));
}

std::string placeIn(const Region &region, const Access &access) {
    return " at byte " + std::to_string(access.address - region.address) + " of " +
           region.description();
}

} // namespace

std::string Accusations::nameOf(Stamp stamp) const {
    return "block " + indexIn(block.grid, stamp.block - block.launch->order->firstBlock) +
           ", thread " + indexIn(block.size, stamp.rank());
}

Finding *Accusations::open(Kind kind, Stamp culprit, Place other) {
    Finding &finding = findingAt(kind, culprit.place(), other);
    finding.count(culprit.block, culprit.rank());
    if (!finding.text.empty()) {
        return nullptr;
    }
    finding.text = "kernel " + readableName(block.launch->name) + ", " + nameOf(culprit) + " ";
    return &finding;
}

Finding *Accusations::open(Kind kind, const Access &access, Place other) {
    Finding *finding = open(kind, access.stamp, other);
    if (finding != nullptr) {
        bool updates = access.has(CB_READS) && access.has(CB_WRITES);
        finding->text += (updates                 ? "atomically updated "
                          : access.has(CB_WRITES) ? "wrote "
                                                  : "read ") +
                         plural(access.bytes, "byte");
    }
    return finding;
}

void Accusations::outside(const Access &access, const Region &region) {
    if (Finding *finding = open(Kind::OUT_OF_BOUNDS, access)) {
        finding->text += ", " + region.describeMiss(access.address, access.bytes);
        region.annotate(*finding);
    }
}

void Accusations::outsideLocalMemory(const Access &access) {
    if (Finding *finding = open(Kind::OUT_OF_BOUNDS, access)) {
        finding->text += " of local memory, outside all of its own variables";
    }
}

void Accusations::outsideAllMemory(const Access &access) {
    bool null = access.address < NULL_PAGE_BYTES;
    bool onHost = !null && access.address < HOST_ADDRESS_END && !inDeviceRange(access.address);
    if (Finding *finding = open(onHost ? Kind::HOST_POINTER : Kind::OUT_OF_BOUNDS, access)) {
        finding->text += null ? " through a null pointer"
                              : format(" at address %#llx, which is %s",
                                       static_cast<unsigned long long>(access.address),
                                       onHost ? "host memory; a kernel needs a pointer from "
                                                "cudaMalloc or cudaMallocManaged"
                                              : "in no allocation");
    }
}

void Accusations::afterFree(const Access &access, const Region &region) {
    if (Finding *finding = open(Kind::USE_AFTER_FREE, access)) {
        finding->text += placeIn(region, access) + " that had been freed";
        region.annotate(*finding);
    }
}

void Accusations::misaligned(const Access &access, const Region *region) {
    if (Finding *finding = open(Kind::MISALIGNED, access)) {
        finding->text += (region == nullptr ? "" : placeIn(*region, access)) +
                         format(", an address that is not a multiple of %u", access.bytes);
        if (region != nullptr) {
            region->annotate(*finding);
        }
    }
}

void Accusations::uninitialized(const Access &access, const Region &region) {
    if (Finding *finding = open(Kind::UNINITIALIZED, access)) {
        finding->text += " that nothing has written yet," + placeIn(region, access);
        region.annotate(*finding);
    }
}

void Accusations::race(const Access &access, const Region &region, Stamp other, Slot what) {
    Finding *finding = open(Kind::RACE, access, other.place());
    if (finding == nullptr) {
        return;
    }
    bool otherRead = what == FIRST_READ || what == SECOND_READ;
    std::string deed = otherRead               ? "read them"
                       : what == LAST_ATOMIC   ? "updated them atomically"
                       : access.has(CB_WRITES) ? "wrote another value there"
                                               : "wrote them";
    const char *remedy = other.block != access.stamp.block
                             ? "blocks run in any order, and __syncthreads() does not order them"
                         : other.rank() / 32 == access.stamp.rank() / 32u
                             ? "no __syncthreads() or __syncwarp() lies between the two"
                             : "no __syncthreads() lies between the two";
    finding->text +=
        placeIn(region, access) + ", while " + nameOf(other) + " " + deed + "; " + remedy;
    finding->notes.push_back({other.place(), "here " + nameOf(other) + " " + deed});
    region.annotate(*finding);
    if (otherRead ? access.has(CB_SYNCHRONIZES) : what == LAST_ATOMIC && !access.has(CB_WRITES)) {
        finding->readAgainstAtomic = otherRead ? other.place() : access.stamp.place();
    }
}

void Accusations::divergence(Stamp waiter, Stamp other) {
    if (Finding *finding = open(Kind::BARRIER_DIVERGENCE, waiter, other.place())) {
        finding->text += "waits at this __syncthreads(), while " + nameOf(other) +
                         " waits at another; all threads of a block must reach the same call";
        finding->notes.push_back({other.place(), "here " + nameOf(other) + " waits"});
    }
}

} // namespace cudabeans
