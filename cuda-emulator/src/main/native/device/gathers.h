// The warp executor's loads and stores at addresses that the compiler could not foresee. Those are
// often consecutive or close together all the same, so each vector of lanes first looks for that.

#define EACH_VECTOR(first)                                                                         \
    _Pragma("GCC unroll 2") for (u32 first = 0; first < 32; first += VECTOR_LANES)
#define UNROLLED_16 _Pragma("GCC unroll 16")

#define PREFETCH_BYTES 256

// Fewer lanes than this are quicker one by one.
#define FEW_LANES (VECTOR_LANES / 4 + 1)

// The distance of each lane's pointer from an address, if it is below 2^32, and else all ones.
INLINE vu32 distances(const lanes_u64 *pointers, u32 first, u64 from) {
    const vu64 *halves = pointers->vectors + first / LANES_OF(u64);
    vu32 one = (vu32)(halves[0] - from), two = (vu32)(halves[1] - from);
    return EVERY_OTHER(one, two, 0) | (vu32)(EVERY_OTHER(one, two, 1) != 0);
}

// Those lanes that continue the row of elements in which the first of them lies.
INLINE u32 lanes_in_row(const lanes_u64 *pointers, u32 first, u32 bits, u32 bytes, u8 **start) {
    u64 leader = __builtin_ctz(bits), row = pointers->each[first + leader] - leader * bytes;
    if (UNLIKELY(row % bytes != 0)) {
        STOP_BLOCK();
    }
    *start = (u8 *)row;
    return bits & bits_of_mask(distances(pointers, first, row) == COUNTING_u32 * bytes);
}

#define DEFINE_ROWS(T, Lane, bytes)                                                                \
    INLINE u32 load_row_##T(const lanes_u64 *pointers, u32 first, u32 bits, lanes_##Lane *data) {  \
        u8 *start;                                                                                 \
        bits = lanes_in_row(pointers, first, bits, bytes, &start);                                 \
        for (u32 lane = 0; lane < VECTOR_LANES; lane += LANES_OF(Lane)) {                          \
            v##Lane *vector = &data->vectors[(first + lane) / LANES_OF(Lane)];                     \
            *vector =                                                                              \
                blend_##Lane(bits, lane, load_##bytes(start + lane * bytes, bits, lane), *vector); \
        }                                                                                          \
        return bits;                                                                               \
    }                                                                                              \
    INLINE u32 store_row_##T(const lanes_u64 *pointers, u32 first, u32 bits, lanes_##Lane *data) { \
        u8 *start;                                                                                 \
        bits = lanes_in_row(pointers, first, bits, bytes, &start);                                 \
        for (u32 lane = 0; lane < VECTOR_LANES; lane += LANES_OF(Lane)) {                          \
            store_##bytes(start + lane * bytes, bits, lane,                                        \
                          data->vectors[(first + lane) / LANES_OF(Lane)]);                         \
        }                                                                                          \
        return bits;                                                                               \
    }
DEFINE_ROWS(u8, u32, 1)
DEFINE_ROWS(u16, u32, 2)
DEFINE_ROWS(u32, u32, 4)
DEFINE_ROWS(u64, u64, 8)

// Serves the lanes that read from the same two aligned vectors of memory as the first of them.
// Such a vector lies in one page, so it can be read whole if any of it can.
INLINE u32 load_window(const lanes_u64 *pointers, u32 first, u32 bits, lanes_u32 *data, u32 bytes) {
    const vu32 *window = (vu32 *)(pointers->each[first + __builtin_ctz(bits)] & -VECTOR_BYTES);
    __builtin_prefetch((u8 *)window + PREFETCH_BYTES);
    vu32 offsets = distances(pointers, first, (u64)window);
    bits &= bits_of_mask((offsets & (-2 * VECTOR_BYTES | (bytes - 1))) == 0);
    u32 in_second = bits & bits_of_mask((offsets & VECTOR_BYTES) != 0);
    vu32 words = PICKED(window[0], window[in_second != 0], offsets / 4);
    if (bytes < 4) {
        words = words >> offsets % 4 * 8 & (1u << 8 * bytes % 32) - 1;
    }
    vu32 *vector = &data->vectors[first / VECTOR_LANES];
    *vector = blend_u32(bits, 0, words, *vector);
    return bits;
}

#define gather_some_u8(...) load_window(__VA_ARGS__, 1)
#define gather_some_u16(...) load_window(__VA_ARGS__, 2)
#define gather_some_u32(...) load_window(__VA_ARGS__, 4)
#define gather_some_u64 load_row_u64

// "some" serves some lanes with single elements, and returns them; "move" moves one element.
#define DEFINE_SCATTERED(name, T, Lane, count, some, move)                                         \
    APART void name(const lanes_u64 *pointers, u32 lanes, lanes_##Lane *restrict data) {           \
        u64 all = 0;                                                                               \
        EACH_VECTOR(first) {                                                                       \
            u32 bits = lanes >> first & WHOLE(u32), left = bits;                                   \
            u8 *start;                                                                             \
            for (u32 served = WHOLE(u32);                                                          \
                 count == 1 && left != 0 && __builtin_popcount(served) >= FEW_LANES;) {            \
                served = some(pointers, first, left, data);                                        \
                left &= ~served;                                                                   \
            }                                                                                      \
            if (left == 0) {                                                                       \
                continue;                                                                          \
            }                                                                                      \
            if (bits != WHOLE(u32)) {                                                              \
                FOR_LANES(lane, left << first) {                                                   \
                    MOVE_LANE(T, count, move, all |= pointers->each[lane], pointers->each[lane]);  \
                }                                                                                  \
            } else if (count > 1 &&                                                                \
                       lanes_in_row(pointers, first, bits, count * sizeof(T), &start) == bits) {   \
                SIMD for (u64 step = 0; step < VECTOR_LANES; step++) {                             \
                    u64 lane = first + step;                                                       \
                    MOVE_LANE(T, count, move, , (T *)start + step * count);                        \
                }                                                                                  \
            } else {                                                                               \
                UNROLLED_16 for (u64 lane = first; lane < first + VECTOR_LANES; lane++) {          \
                    MOVE_LANE(T, count, move, all |= pointers->each[lane], pointers->each[lane]);  \
                }                                                                                  \
            }                                                                                      \
        }                                                                                          \
        if (UNLIKELY(all % (count * sizeof(T)) != 0)) {                                            \
            STOP_BLOCK();                                                                          \
        }                                                                                          \
    }
#define MOVE_LANE(T, count, move, note, pointer)                                                   \
    T *elements = (T *)(pointer);                                                                  \
    note;                                                                                          \
    UNROLLED_16 for (int i = 0; i < count; i++) move

#define DEFINE_GATHER(name, T, Lane, count)                                                        \
    DEFINE_SCATTERED(name, T, Lane, count, gather_some_##T, data[i].each[lane] = elements[i])
#define DEFINE_SCATTER(name, T, Lane, count)                                                       \
    DEFINE_SCATTERED(name, T, Lane, count, store_row_##T, elements[i] = data[i].each[lane])
