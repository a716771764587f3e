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

// Its functions are kept out of the code that every access runs through.
class Accusations {
public:
    explicit Accusations(const Block &block) : block(block) {}

    [[gnu::cold, gnu::noinline]] void outside(const Access &access, const Region &region);
    [[gnu::cold, gnu::noinline]] void outsideLocalMemory(const Access &access);
    [[gnu::cold, gnu::noinline]] void outsideAllMemory(const Access &access);
    [[gnu::cold, gnu::noinline]] void afterFree(const Access &access, const Region &region);
    [[gnu::cold, gnu::noinline]] void misaligned(const Access &access, const Region *region);
    [[gnu::cold, gnu::noinline]] void uninitialized(const Access &access, const Region &region);
    [[gnu::cold, gnu::noinline]] void race(const Access &access, const Region &region, Stamp other,
                                           Slot what);
    [[gnu::cold, gnu::noinline]] void divergence(Stamp waiter, Stamp other);

private:
    // Counts the thread. Returns the finding, with the start of its text, only if it is new.
    Finding *open(Kind kind, Stamp culprit, Place other = 0);
    Finding *open(Kind kind, const Access &access, Place other = 0);
    std::string nameOf(Stamp stamp) const;

    const Block &block;
};

} // namespace cudabeans
