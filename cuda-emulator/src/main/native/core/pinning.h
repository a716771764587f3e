// Makes ordinary host memory visible to kernels, for cudaHostRegister.
#pragma once

#include "device/contract.h"

namespace cudabeans {

struct PinnedRange {
    u64 address, bytes;
    unsigned flags;
};

enum class Pinning { DONE, OVERLAPS, NOT_MAPPED };

Pinning pin(PinnedRange range);

// Fails unless a range starts at the address.
bool unpin(u64 address);
void unpinAll();

const PinnedRange *pinnedRangeAt(u64 address);

// For the handler of a memory fault: whether the access only met pages that were being moved, and
// should be tried again.
bool metMovingPages(u64 address);

} // namespace cudabeans
