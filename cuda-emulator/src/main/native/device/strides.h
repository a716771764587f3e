// The warp executor's loads and stores of elements that lie a known distance apart, as a member
// does in an array of structs. "at" is the address of the vector's first lane, which may be idle.

// Aligned vectors never cross a page, so those from the first to the last active lane can be read.
INLINE vu32 load_strided(const u8 *at, u32 lanes, u32 first, u32 bytes, u32 stride) {
    u32 bits = lanes >> first & WHOLE(u32);
    if (UNLIKELY(bits == 0)) {
        return (vu32){};
    }
    u64 low = ((u64)at + __builtin_ctz(bits) * stride) & -VECTOR_BYTES;
    u64 high = ((u64)at + (31 - __builtin_clz(bits)) * stride) & -VECTOR_BYTES;
    vu32 offsets = COUNTING_u32 * stride + (u32)((u64)at - low), words = {};
    u32 reach = (VECTOR_LANES - 1) * stride + VECTOR_BYTES;
    UNROLLED_16 for (u32 done = 0; done < reach; done += 2 * VECTOR_BYTES) {
        u64 one = low + done, two = one + VECTOR_BYTES;
        vu32 picked = PICKED(*(vu32 *)(one < high ? one : high), *(vu32 *)(two < high ? two : high),
                             offsets / 4);
        vu32 reached = (vu32)(offsets >= done);
        words = (picked & reached) | (words & ~reached);
    }
    return bytes == 4 ? words : words >> offsets % 4 * 8 & (1u << 8 * bytes % 32) - 1;
}

#define DEFINE_STRIDED_STORE(bytes, T)                                                             \
    APART void store_strided_##bytes(u8 *at, u32 lanes, u32 first, u64 stride, vu32 value) {       \
        u32 bits = lanes >> first & WHOLE(u32);                                                    \
        if (bits == WHOLE(u32)) {                                                                  \
            UNROLLED_16 for (u32 lane = 0; lane < VECTOR_LANES; lane++) {                          \
                *(T *)(at + lane * stride) = value[lane];                                          \
            }                                                                                      \
        } else {                                                                                   \
            FOR_LANES(lane, bits) {                                                                \
                *(T *)(at + lane * stride) = value[lane];                                          \
            }                                                                                      \
        }                                                                                          \
    }
DEFINE_STRIDED_STORE(1, u8)
DEFINE_STRIDED_STORE(2, u16)
DEFINE_STRIDED_STORE(4, u32)
