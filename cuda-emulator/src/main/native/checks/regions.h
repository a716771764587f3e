// The allocations and variables that the checks know, freed ones too.
#pragma once

#include "checks/findings.h"
#include "checks/shadow.h"

namespace cudabeans {

struct Region {
    bool holds(u64 start, u32 count) const {
        return start - address < bytes && count <= bytes - (start - address);
    }

    // As in "4000 bytes of device memory".
    std::string description() const;

    // As in "12 bytes past the end of ...", for an access that it does not hold.
    std::string describeMiss(u64 start, u32 count) const;

    // Says where it was allocated and freed.
    void annotate(Finding &finding) const;

    u64 address = 0, bytes = 0;
    std::string name;
    bool isVariable = false, isFreed = false, mustBeFreed = false;
    Place allocatedAt = 0, freedAt = 0;
    Shadow shadow;
};

// The one that holds an address or lies closest to it, or null. No region is ever deleted.
Region *regionNear(u64 address);

} // namespace cudabeans
