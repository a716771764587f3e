// Puts the mistakes of a block's threads into words.
#pragma once

#include "checks/regions.h"
#include "executor/block.h"

namespace cudabeans {

struct Access {
    u64 address;
    u32 bytes;
    u32 traits;
    Stamp stamp;

    bool has(cb_trait trait) const {
        return (traits & trait) != 0;
    }
};

class Accusations {
public:
    explicit Accusations(const Block &block) : block(block) {}

    void outside(const Access &access, const Region &region);
    void outsideLocalMemory(const Access &access);
    void outsideAllMemory(const Access &access);
    void afterFree(const Access &access, const Region &region);
    void misaligned(const Access &access, const Region *region);
    void uninitialized(const Access &access, const Region &region);
    void race(const Access &access, const Region &region, Stamp other, Slot what);
    void divergence(Stamp waiter, Stamp other);

private:
    // Counts the thread. Returns the finding, with the start of its text, only if it is new.
    Finding *open(Kind kind, Stamp culprit, Place other = 0);
    Finding *open(Kind kind, const Access &access, Place other = 0);
    std::string nameOf(Stamp stamp) const;

    const Block &block;
};

} // namespace cudabeans
