#pragma once

#include "device/contract.h"

#include <map>
#include <set>

namespace cudabeans {

// Free address ranges, handed out by best fit.
class FreeRanges {
public:
    // Returns 0 if no range is large enough.
    u64 take(u64 bytes) {
        auto fit = bySize.lower_bound({bytes, 0});
        if (fit == bySize.end()) {
            return 0;
        }
        auto [size, start] = *fit;
        remove(start, size);
        if (size > bytes) {
            insert(start + bytes, size - bytes);
        }
        return start;
    }

    void give(u64 start, u64 bytes) {
        auto after = byStart.find(start + bytes);
        if (after != byStart.end()) {
            bytes += after->second;
            remove(after->first, after->second);
        }
        auto before = byStart.lower_bound(start);
        if (before != byStart.begin() && (--before)->first + before->second == start) {
            start = before->first;
            bytes += before->second;
            remove(before->first, before->second);
        }
        insert(start, bytes);
    }

private:
    void insert(u64 start, u64 bytes) {
        byStart[start] = bytes;
        bySize.insert({bytes, start});
    }

    void remove(u64 start, u64 bytes) {
        byStart.erase(start);
        bySize.erase({bytes, start});
    }

    std::map<u64, u64> byStart;
    std::set<std::pair<u64, u64>> bySize;
};

} // namespace cudabeans
