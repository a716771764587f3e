// What the checks remember of each byte of an array.
#pragma once

#include "checks/checks.h"

#include <memory>
#include <vector>

namespace cudabeans {

// Who made an access, when and where. No block has the number 0.
struct Stamp {
    static constexpr u32 RANK_BITS = 10;

    u32 rank() const {
        return placeAndRank % (1 << RANK_BITS);
    }

    Place place() const {
        return placeAndRank >> RANK_BITS;
    }

    u32 block, time;
    u32 placeAndRank; // bit-fields would be stored in pieces, which stalls each copy
};

// Two readers are enough to find that a writer is not alone.
enum Slot { LAST_WRITE, LAST_ATOMIC, FIRST_READ, SECOND_READ, SLOTS };

// The stamps of a kilobyte: for each word until a part of one is touched, then for each byte.
class Chunk {
public:
    static constexpr u32 BYTES = 1024;

    const Stamp &get(Slot slot, u32 byte) const {
        static constexpr Stamp NONE = {};
        return stamps[slot] == nullptr ? NONE : stamps[slot][byte >> shift];
    }

    void set(Slot slot, u32 byte, const Stamp &stamp) {
        if (stamps[slot] == nullptr) {
            stamps[slot].reset(new Stamp[BYTES >> shift]());
        }
        stamps[slot][byte >> shift] = stamp;
    }

    // Returns how many bytes a stamp stands for, after making that at most so many.
    u32 stepFor(u32 bytes) {
        if (bytes < 1u << shift) {
            split();
        }
        return 1 << shift;
    }

private:
    void split() {
        for (auto &old : stamps) {
            if (old != nullptr) {
                std::unique_ptr<Stamp[]> fine(new Stamp[BYTES]);
                for (u32 byte = 0; byte < BYTES; byte++) {
                    fine[byte] = old[byte >> shift];
                }
                old = std::move(fine);
            }
        }
        shift = 0;
    }

    std::unique_ptr<Stamp[]> stamps[SLOTS];
    u32 shift = 2;
};

class Shadow {
public:
    Shadow() = default;
    explicit Shadow(u64 bytes) : chunks(bytes / Chunk::BYTES + 1), written(bytes / UNIT + 1) {}

    Chunk &chunkAt(u64 offset) {
        return chunks[offset / Chunk::BYTES];
    }

    // No access crosses a multiple of this, and no struct's padding does.
    static constexpr u32 UNIT = 16;

    static u32 maskOf(u64 offset, u32 bytes) {
        return ((1u << bytes) - 1) << offset % UNIT;
    }

    // A bit for each byte of the unit, set once it has been written.
    u16 &writtenAround(u64 offset) {
        return written[offset / UNIT];
    }

    bool isWritten(u64 offset) const {
        return written[offset / UNIT] >> offset % UNIT & 1;
    }

    // Calls visit(offset, bytes) for the part of a range that lies in each unit.
    template <typename Visit> static void forEachUnit(u64 offset, u64 bytes, Visit visit) {
        for (u64 end = offset + bytes, next; offset < end; offset = next) {
            next = std::min(end, offset / UNIT * UNIT + UNIT);
            visit(offset, u32(next - offset));
        }
    }

    void markWritten(u64 offset, u64 bytes) {
        forEachUnit(offset, bytes,
                    [&](u64 at, u32 count) { writtenAround(at) |= maskOf(at, count); });
    }

    void markNothingWritten() {
        std::fill(written.begin(), written.end(), 0);
    }

private:
    std::vector<Chunk> chunks;
    std::vector<u16> written;
};

} // namespace cudabeans
