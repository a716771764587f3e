// What the lanes of a warp compute together. Each function here is a cb_collective.

#define FOR_LANES(lane, lanes)                                                                     \
    for (u32 unvisited = (lanes), lane; unvisited != 0 && (lane = __builtin_ctz(unvisited), 1);    \
         unvisited &= unvisited - 1)

// In a shuffle's operand c, bits 8 to 12 mark the lane bits that name a segment, and bits 0 to 4
// give the segment's last lane (its first, for "up").
INLINE u32 segment_bits(u32 c) {
    return c >> 8 & 31;
}

INLINE s32 boundary_lane(u32 lane, u32 c) {
    return (lane & segment_bits(c)) | (c & 31 & ~segment_bits(c));
}

INLINE u32 source_lane_up(u32 lane, u32 b, u32 c, pred *valid) {
    s32 source = lane - b % 32;
    *valid = source >= boundary_lane(lane, c);
    return *valid ? (u32)source : lane;
}

INLINE u32 source_within(u32 lane, s32 source, u32 c, pred *valid) {
    *valid = source <= boundary_lane(lane, c);
    return *valid ? (u32)source : lane;
}

#define source_lane_down(lane, b, c, valid) source_within(lane, lane + b % 32, c, valid)
#define source_lane_bfly(lane, b, c, valid) source_within(lane, lane ^ b % 32, c, valid)
#define source_lane_idx(lane, b, c, valid)                                                         \
    source_within(lane, (lane & segment_bits(c)) | (b % 32 & ~segment_bits(c)), c, valid)

// Each value has the lane's datum in its low word and the lane to read from in its high word.
OUTLINE void shuffle(u32 lanes, u64 values[32]) {
    u32 data[32] = {0};
    FOR_LANES(lane, lanes) {
        data[lane] = values[lane];
    }
    FOR_LANES(lane, lanes) {
        values[lane] = data[values[lane] >> 32];
    }
}

INLINE void broadcast(u32 lanes, u64 values[32], u64 result) {
    FOR_LANES(lane, lanes) {
        values[lane] = result;
    }
}

INLINE u32 lanes_holding(u32 lanes, const u64 values[32], u64 value) {
    u32 found = 0;
    FOR_LANES(lane, lanes) {
        found |= (u32)(values[lane] == value) << lane;
    }
    return found;
}

OUTLINE void ballot(u32 lanes, u64 values[32]) {
    broadcast(lanes, values, lanes_holding(lanes, values, 1));
}

OUTLINE void match_all(u32 lanes, u64 values[32]) {
    u32 equal = lanes_holding(lanes, values, values[__builtin_ctz(lanes)]);
    broadcast(lanes, values, equal == lanes ? lanes : 0);
}

OUTLINE void match_any(u32 lanes, u64 values[32]) {
    while (lanes != 0) {
        u32 equal = lanes_holding(lanes, values, values[__builtin_ctz(lanes)]);
        broadcast(equal, values, equal);
        lanes &= ~equal;
    }
}

// The values were extended from 32 bits by their own type, so one signed comparison serves both.
#define DEFINE_REDUCTION(name, operation)                                                          \
    OUTLINE void reduce_##name(u32 lanes, u64 values[32]) {                                        \
        s64 total = values[__builtin_ctz(lanes)];                                                  \
        FOR_LANES(lane, (lanes) & (lanes - 1)) {                                                   \
            s64 value = values[lane];                                                              \
            total = operation(total, value);                                                       \
        }                                                                                          \
        broadcast(lanes, values, total);                                                           \
    }
#define ADD(a, b) (a + b)
DEFINE_REDUCTION(add, ADD)
DEFINE_REDUCTION(min, MIN)
DEFINE_REDUCTION(max, MAX)
DEFINE_REDUCTION(and, AND)
DEFINE_REDUCTION(or, OR)
DEFINE_REDUCTION(xor, XOR)
