// The video instructions. Parts of words are widened to 64 bits, where no operation overflows.
//
// No GPU of compute capability 7 or later has the scalar ones, and what ptxas puts in their place
// departs from the manual. This file does as a GPU does; each departure has a comment.

#define WHOLE_WORD 0, 32
#define IS_SIGNED(x) _Generic(x, s32 : 1, u32 : 0)

INLINE s64 part_of(u64 bits, int is_signed, u32 start, u32 width) {
    return is_signed ? extract_signed(bits, start, width)
                     : (s64)extract_unsigned(bits, start, width);
}

#define PART(x, ...) part_of(x, IS_SIGNED(x), __VA_ARGS__)

// An unsigned word is kept only from being negative.
INLINE s64 fit_word(s64 a, int is_signed, int saturate) {
    return !saturate ? a : is_signed ? clamp_s32(a) : a < 0 ? 0 : a;
}
#define FIT(saturate, a) fit_word(a, IS_SIGNED(d), saturate)

// A negative number becomes the field's highest.
INLINE s64 fit_field(u64 a, int is_signed, int saturate, u32 start, u32 width) {
    u64 highest = low_bits(width - is_signed);
    return saturate && a > highest ? highest : a;
}

// The field h1 gets the result's upper half, not its lower.
INLINE u32 merge(s64 a, u32 into, u32 start, u32 width) {
    return insert_bits(start == 16 && width == 16 ? a >> 16 : a, into, start, width);
}

// All 64 bits are compared, with the signedness of c.
#define THEN(operation, a)                                                                         \
    ({                                                                                             \
        s64 first = a;                                                                             \
        IS_SIGNED(c) ? (u64)operation(first, (s64)c) : operation((u64)first, (u64)c);              \
    })

#define DEFINE_VIDEO(name, result)                                                                 \
    INLINE s64 v##name(s64 a, s64 b) {                                                             \
        return result;                                                                             \
    }                                                                                              \
    INLINE s64 v##name##2(s64 a, s64 b) {                                                          \
        return result;                                                                             \
    }                                                                                              \
    INLINE s64 v##name##4(s64 a, s64 b) {                                                          \
        return result;                                                                             \
    }
DEFINE_VIDEO(add, a + b)
DEFINE_VIDEO(sub, a - b)
DEFINE_VIDEO(avrg, (a + b + (a + b >= 0)) >> 1)
DEFINE_VIDEO(absdiff, __builtin_llabs(a - b))
DEFINE_VIDEO(min, a < b ? a : b)
DEFINE_VIDEO(max, a > b ? a : b)

// A shift saturates to a word whatever the field, and that word counts as signed.
INLINE s64 fit_shifted(s64 a, int is_signed, int saturate) {
    return saturate ? (s32)clamp_to_width(extract_signed(a, 0, 34), is_signed, 32) : a;
}
#define vshl(a, count) (u64)(a) << count
#define vshr(a, count) (a) >> count
#define SHIFTED(shift, saturate, clamp, a, count)                                                  \
    fit_shifted(shift(a, bit_count(count, clamp)), IS_SIGNED(d), saturate)

// Whole words count as signed, whatever their type.
INLINE u32 vmad(s32 a, s32 b, s32 c, int signed_factor, int minus_product, int minus_c, int one,
                u32 scale, int saturate) {
    int is_signed = signed_factor || minus_product || minus_c;
    s64 product = (s64)a * b;
    s64 sum = (minus_product ? -product : product) + (minus_c ? -(s64)c : c) + one;
    s64 scaled = is_signed ? sum >> scale : (s64)((u64)sum >> scale);
    return saturate ? clamp_to_width(scaled, is_signed, 32) : scaled;
}
#define VMAD(x, y, ...) vmad(x, y, c, IS_SIGNED(a) || IS_SIGNED(b), __VA_ARGS__)

// What becomes of a lane's result.
#define MERGE(result, start, width) d = insert_bits(result, (u32)d, start, width)
#define SATURATE(result, start, width)                                                             \
    MERGE(clamp_to_width(result, IS_SIGNED(d), width), start, width)
#define ACCUMULATE(result, start, width) d = (u32)d + (u32)(result)

#define LANE_OF(x, selector, lane, width)                                                          \
    part_of(join(a, b), IS_SIGNED(x), (selector >> 4 * lane & 7) * width, width)
#define LANES(width, operation, finish, mask, select_a, select_b)                                  \
    d = c;                                                                                         \
    _Pragma("GCC unroll 4") for (u32 lane = 0; lane < 32 / width; lane++) {                        \
        if (mask >> lane & 1) {                                                                    \
            finish(                                                                                \
                operation(LANE_OF(a, select_a, lane, width), LANE_OF(b, select_b, lane, width)),   \
                lane *width, width);                                                               \
        }                                                                                          \
    }
