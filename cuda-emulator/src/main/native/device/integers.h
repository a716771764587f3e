// Integer and bit operations. Kernels are compiled without strict aliasing, and rely on the
// modular conversion to signed types and the arithmetic right shift that gcc and clang define.

typedef u8 pred, b8;
typedef u16 b16;
typedef u32 b32;
typedef u64 b64;
typedef unsigned __int128 b128;

#define INLINE static inline __attribute__((always_inline, unused))
#define OUTLINE static __attribute__((unused))
#define WIDTH(x) (8 * (u32)sizeof(x))

#define EQ(a, b) ((a) == (b))
#define NE(a, b) ((a) != (b))
#define LT(a, b) ((a) < (b))
#define LE(a, b) ((a) <= (b))
#define GT(a, b) ((a) > (b))
#define GE(a, b) ((a) >= (b))
#define TRUE_u16 0xffffu
#define TRUE_s16 (-1)
#define TRUE_u32 0xffffffffu
#define TRUE_s32 (-1)

#define DEFINE_CLAMP(T, low, high)                                                                 \
    INLINE T clamp_##T(__int128 a) {                                                               \
        return a < (low) ? (low) : a > (high) ? (high) : (T)a;                                     \
    }
DEFINE_CLAMP(u8, 0, 0xff)
DEFINE_CLAMP(u16, 0, 0xffff)
DEFINE_CLAMP(u32, 0, 0xffffffffu)
DEFINE_CLAMP(u64, 0, ~0ull)
DEFINE_CLAMP(s8, -0x80, 0x7f)
DEFINE_CLAMP(s16, -0x8000, 0x7fff)
DEFINE_CLAMP(s32, -__INT32_MAX__ - 1, __INT32_MAX__)
DEFINE_CLAMP(s64, -__INT64_MAX__ - 1, __INT64_MAX__)

#define DEFINE_PRODUCTS(T, Unsigned, Wide)                                                         \
    INLINE Unsigned low_product_##T(T a, T b) {                                                    \
        return (u64)a * (u64)b;                                                                    \
    }                                                                                              \
    INLINE Unsigned high_product_##T(T a, T b) {                                                   \
        return (Wide)a * b >> WIDTH(a);                                                            \
    }
DEFINE_PRODUCTS(u16, u16, u32)
DEFINE_PRODUCTS(s16, u16, s32)
DEFINE_PRODUCTS(u32, u32, u64)
DEFINE_PRODUCTS(s32, u32, s64)
DEFINE_PRODUCTS(u64, u64, unsigned __int128)
DEFINE_PRODUCTS(s64, u64, __int128)

#define ADD_CARRYING(d, a, b, carry_in)                                                            \
    do {                                                                                           \
        unsigned __int128 sum = (unsigned __int128)(a) + (b) + (carry_in);                         \
        d = sum;                                                                                   \
        carry = sum >> WIDTH(d);                                                                   \
    } while (0)

// Element i of x, whose elements have the given width and the signedness of x.
#define ELEMENT(x, i, width)                                                                       \
    ((__typeof__(x))((u32)(x) << (32 - ((i) + 1) * (width))) >> (32 - (width)))
#define DOT_TERM(a, i, width, b, j) ((u32)ELEMENT(a, i, width) * (u32)ELEMENT(b, j, 8))
#define DOT4(a, b)                                                                                 \
    (DOT_TERM(a, 0, 8, b, 0) + DOT_TERM(a, 1, 8, b, 1) + DOT_TERM(a, 2, 8, b, 2) +                 \
     DOT_TERM(a, 3, 8, b, 3))
#define DOT2(a, b, first) (DOT_TERM(a, 0, 16, b, first) + DOT_TERM(a, 1, 16, b, first + 1))

INLINE u64 join(u32 low, u32 high) {
    return (u64)high << 32 | low;
}

INLINE u64 low_bits(u32 count) {
    return count >= 64 ? ~0ull : (1ull << count) - 1;
}

INLINE s64 clamp_to_width(s64 a, int is_signed, u32 width) {
    s64 highest = low_bits(width - is_signed);
    s64 lowest = is_signed ? ~highest : 0;
    return a < lowest ? lowest : a > highest ? highest : a;
}

INLINE u32 bit_count(u32 count, int clamp) {
    return !clamp ? count % 32 : count > 32 ? 32 : count;
}

INLINE u32 extend_u32(u32 a, u32 width) {
    return a & low_bits(width);
}

INLINE s32 extend_s32(s32 a, u32 width) {
    return width == 0 ? 0 : (s32)((u32)a << (32 - width)) >> (32 - width);
}

INLINE u64 product24_u32(u32 a, u32 b) {
    return (u64)extend_u32(a, 24) * extend_u32(b, 24);
}

INLINE u64 product24_s32(s32 a, s32 b) {
    return (s64)extend_s32(a, 24) * extend_s32(b, 24);
}

INLINE u32 highest_bit(u64 a) {
    return a == 0 ? ~0u : 63u - __builtin_clzll(a);
}

INLINE u64 reverse_bits(u64 a) {
    a = (a & 0x5555555555555555) << 1 | (a >> 1 & 0x5555555555555555);
    a = (a & 0x3333333333333333) << 2 | (a >> 2 & 0x3333333333333333);
    a = (a & 0x0f0f0f0f0f0f0f0f) << 4 | (a >> 4 & 0x0f0f0f0f0f0f0f0f);
    return __builtin_bswap64(a);
}

INLINE u64 extract_unsigned(u64 a, u8 start, u8 length) {
    return start >= 64 ? 0 : a >> start & low_bits(length);
}

INLINE s64 extract_signed(s64 a, u8 start, u8 length) {
    s64 field = a >> (start >= 64 ? 63 : start);
    u32 spare = length >= 64 ? 0 : 64 - length;
    return length == 0 ? 0 : (s64)((u64)field << spare) >> spare;
}

INLINE u64 insert_bits(u64 field, u64 into, u8 start, u8 length) {
    if (start >= 64) {
        return into;
    }
    u64 mask = low_bits(length) << start;
    return (into & ~mask) | (field << start & mask);
}

INLINE u32 look_up_bits(u32 a, u32 b, u32 c, u32 table) {
#define ROW(n) (table >> n & 1 ? (n & 4 ? a : ~a) & (n & 2 ? b : ~b) & (n & 1 ? c : ~c) : 0)
    return ROW(0) | ROW(1) | ROW(2) | ROW(3) | ROW(4) | ROW(5) | ROW(6) | ROW(7);
#undef ROW
}

INLINE u32 selected_byte(u64 bytes, u32 selector) {
    u8 byte = bytes >> selector % 8 * 8;
    return selector & 8 ? (u8)((s8)byte >> 7) : byte;
}

INLINE u32 permute_bytes(u32 a, u32 b, u32 selectors) {
    u64 bytes = join(a, b);
    return selected_byte(bytes, selectors) | selected_byte(bytes, selectors >> 4) << 8 |
           selected_byte(bytes, selectors >> 8) << 16 | selected_byte(bytes, selectors >> 12) << 24;
}

OUTLINE u32 nth_set_bit(u32 mask, u32 start, s32 offset) {
    if (offset == 0) {
        return start < 32 && (mask >> start & 1) ? start : ~0u;
    }
    s32 step = offset > 0 ? 1 : -1;
    for (u32 bit = start; bit < 32; bit += step) {
        if ((mask >> bit & 1) && (offset -= step) == 0) {
            return bit;
        }
    }
    return ~0u;
}
