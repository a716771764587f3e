// The 16-bit floating-point formats, held as bits and computed in double precision.

typedef u16 f16, bf16;
typedef u32 f16x2, bf16x2;

#define HALF_SIGN 0x8000
#define HALF_NAN 0x7fff

INLINE f32 widen_bf16(bf16 a) {
    return as_f32((u32)a << 16);
}

INLINE f32 widen_f16(f16 a) {
    u32 sign = (u32)(a & HALF_SIGN) << 16;
    u32 magnitude = a & ~HALF_SIGN;
    if (magnitude >= 0x7c00) {
        return as_f32(magnitude == 0x7c00 ? sign | 0x7f800000 : 0x7fffffff);
    }
    return as_f32(sign | bits_of_f32(as_f32(magnitude << 13) * 0x1p112f));
}

OUTLINE u16 round_to_half(cb_rounding mode, f64 a, int fraction_bits) {
    int bias = (1 << (14 - fraction_bits)) - 1;
    u32 infinity = (2 * bias + 1) << fraction_bits;
    u16 sign = bits_of_f64(a) >> 48 & HALF_SIGN;
    if (!__builtin_isfinite(a)) {
        return a != a ? HALF_NAN : sign | infinity;
    }
    int exponent = (int)(bits_of_f64(a) >> 52 & 0x7ff) - 1023;
    exponent = exponent < 1 - bias ? 1 - bias : exponent;
    f64 units = __builtin_fabs(a) * as_f64((u64)(1023 + fraction_bits - exponent) << 52);
    int away = mode == (sign ? DOWN : UP);
    u32 rounded = mode == NEAREST ? __builtin_rint(units) : away ? __builtin_ceil(units) : units;
    u32 magnitude = ((exponent + bias - 1) << fraction_bits) + rounded;
    if (magnitude >= infinity) {
        magnitude = mode == NEAREST || away ? infinity : infinity - 1;
    }
    return sign | magnitude;
}

#define round_to_f16(mode, a) round_to_half(mode, a, 10)
#define round_to_bf16(mode, a) round_to_half(mode, a, 7)

// Rounds to odd, which keeps enough of the exact sum for one more rounding to be right.
INLINE f64 sticky_sum(f64 a, f64 b) {
    f64 error = error_of_sum(a, b);
    f64 truncated = redirect_f64(TO_ZERO, a + b, error);
    return as_f64(bits_of_f64(truncated) | ORDERED_NE(error, 0.0));
}

#define half_add(a, b, c) sticky_sum(a, b)
#define half_sub(a, b, c) sticky_sum(a, -(b))
#define half_mul(a, b, c) ((f64)(a) * (b))
#define half_fma(a, b, c) sticky_sum((f64)(a) * (b), c)
#define half_min(a, b, c) min_f32(a, b, 0)
#define half_max(a, b, c) max_f32(a, b, 0)
#define half_abs(a, b, c) __builtin_fabsf(a)
#define half_neg(a, b, c) (-(a))

#define EACH_ONE(T, operation, a, b, c)                                                            \
    round_to_##T(NEAREST, operation(widen_##T(a), widen_##T(b), widen_##T(c)))
#define EACH_TWO(T, operation, a, b, c)                                                            \
    (EACH_ONE(T, operation, a, b, c) | (u32)EACH_ONE(T, operation, a >> 16, b >> 16, c >> 16) << 16)
#define EACH_f16(...) EACH_ONE(f16, __VA_ARGS__)
#define EACH_bf16(...) EACH_ONE(bf16, __VA_ARGS__)
#define EACH_f16x2(...) EACH_TWO(f16, __VA_ARGS__)
#define EACH_bf16x2(...) EACH_TWO(bf16, __VA_ARGS__)
