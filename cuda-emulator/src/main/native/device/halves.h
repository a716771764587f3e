// The 16-bit floating-point formats. They are held as bits, and computed in a wider format in a way
// that gives the result of rounding once.

typedef u16 f16, bf16, e4m3x2, e5m2x2;
typedef u32 f16x2, bf16x2;

#define HALF_SIGN 0x8000
#define HALF_SIGNS 0x80008000
#define HALF_NAN 0x7fff
#define TRUE_f16 0x3c00
#define TRUE_f16x2 0x3c003c00
#define LARGEST_f16 65504.0f
#define LARGEST_bf16 0x1.fep127f

// The exponent and fraction of a finite magnitude in a small format that has no upper limit.
INLINE u32 round_magnitude(cb_rounding mode, int away, f64 a, int fraction_bits, int bias) {
    int exponent = (int)(bits_of_f64(a) >> 52) - 1023;
    exponent = exponent < 1 - bias ? 1 - bias : exponent;
    f64 units = a * as_f64((u64)(1023 + fraction_bits - exponent) << 52);
    u32 rounded = mode == NEAREST ? __builtin_rint(units) : away ? __builtin_ceil(units) : units;
    return ((exponent + bias - 1) << fraction_bits) + rounded;
}

OUTLINE u16 round_to_half(cb_rounding mode, f64 a, int fraction_bits) {
    int bias = (1 << (14 - fraction_bits)) - 1;
    u32 infinity = (2 * bias + 1) << fraction_bits;
    u16 sign = bits_of_f64(a) >> 48 & HALF_SIGN;
    if (!__builtin_isfinite(a)) {
        return a != a ? HALF_NAN : sign | infinity;
    }
    int away = mode == (sign ? DOWN : UP);
    u32 magnitude = round_magnitude(mode, away, __builtin_fabs(a), fraction_bits, bias);
    if (magnitude >= infinity) {
        magnitude = mode == NEAREST || away ? infinity : infinity - 1;
    }
    return sign | magnitude;
}

#ifdef __F16C__
INLINE f32 widen_f16(f16 a) {
    f32 wide;
    __asm__("vcvtph2ps %1, %0" : "=x"(wide) : "x"((u32)a));
    return wide;
}

INLINE f16 nearest_f16(f32 a) {
    u32 narrow;
    __asm__("vcvtps2ph $0, %1, %0" : "=x"(narrow) : "x"(a));
    return __builtin_expect(a != a, 0) ? HALF_NAN : narrow;
}
#else
INLINE f32 widen_f16(f16 a) {
    u32 sign = (u32)(a & HALF_SIGN) << 16;
    u32 shifted = (a & ~HALF_SIGN) << 13;
    int finite = (a & 0x7c00) != 0x7c00;
    return as_f32(sign | (finite ? bits_of_f32(as_f32(shifted) * 0x1p112f) : shifted | 0x7f800000));
}

INLINE f16 nearest_f16(f32 a) {
    return round_to_half(NEAREST, a, 10);
}
#endif

INLINE f32 widen_bf16(bf16 a) {
    return as_f32((u32)a << 16);
}

INLINE bf16 nearest_bf16(f32 a) {
    u32 bits = bits_of_f32(a);
    return __builtin_expect(a != a, 0) ? HALF_NAN : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}

// Rounds to odd, which keeps enough of a number for one more rounding to be right, unless the
// result is subnormal.
INLINE f32 sticky_f32(f64 a) {
    const u64 dropped = (1 << 29) - 1;
    u64 bits = bits_of_f64(a);
    return as_f64((bits | ((bits & dropped) + dropped)) & ~dropped);
}

// The same for an exact sum.
INLINE f64 sticky_sum(f64 a, f64 b) {
    f64 error = error_of_sum(a, b);
    if (__builtin_expect(!ORDERED_NE(error, 0.0), 1)) {
        return a + b;
    }
    return as_f64(bits_of_f64(redirect_f64(TO_ZERO, a + b, error)) | 1);
}

INLINE f16 nearest_f16_of_f64(f64 a) {
    return nearest_f16(sticky_f32(a));
}

INLINE bf16 nearest_bf16_of_f64(f64 a) {
    int subnormal = (bits_of_f64(a) << 1) - 1 < bits_of_f64(__FLT_MIN__) << 1;
    return __builtin_expect(subnormal, 0) ? round_to_half(NEAREST, a, 7)
                                          : nearest_bf16(sticky_f32(a));
}

#define NEAREST_OF(T, a) _Generic(a, f32 : nearest_##T, default : nearest_##T##_of_f64)(a)
#define round_to_f16(mode, a) (mode == NEAREST ? NEAREST_OF(f16, a) : round_to_half(mode, a, 10))
#define round_to_bf16(mode, a) (mode == NEAREST ? NEAREST_OF(bf16, a) : round_to_half(mode, a, 7))

INLINE f32 bounded(f32 a, f32 largest) {
    return __builtin_fabsf(a) > largest ? __builtin_copysignf(largest, a) : a;
}
#define NARROW(T, mode, finite, a) round_to_##T(mode, finite ? bounded(a, LARGEST_##T) : a)

INLINE f16 nan_as_f16(f64 a) {
    return (bits_of_f64(a) >> 48 & HALF_SIGN) | 0x7e00 | (bits_of_f64(a) >> 42 & 0x1ff);
}

// Flushes what stays below the smallest normal f16 when it is rounded to that format's digits.
INLINE f64 unless_tiny(f64 a) {
    return __builtin_fabs(a) < 0x1.ffep-15 ? __builtin_copysign(0, a) : a;
}
#define WITHOUT_TINY(operation, a, b, c)                                                           \
    unless_tiny(operation(unless_tiny(a), unless_tiny(b), unless_tiny(c)))

// A float has over twice the digits, so rounding a sum or product to it first does no harm. Nor
// does rounding an f16 fma to a double, which is inexact only far from any tie.
#define half_add(a, b, c) (a + b)
#define half_sub(a, b, c) (a - b)
#define half_mul(a, b, c) (a * b)
#define half_fma(a, b, c) ((f64)(a * b) + c)
#define half_add_ftz(...) WITHOUT_TINY(half_add, __VA_ARGS__)
#define half_sub_ftz(...) WITHOUT_TINY(half_sub, __VA_ARGS__)
#define half_mul_ftz(...) WITHOUT_TINY(half_mul, __VA_ARGS__)
#define half_fma_ftz(...) WITHOUT_TINY(half_fma, __VA_ARGS__)
#define bfloat_fma(a, b, c) sticky_sum((f64)a *b, c)
#define half_min(a, b, c) min_f32(a, b, 0)
#define half_max(a, b, c) max_f32(a, b, 0)
#define half_min_or_nan(a, b, c) min_f32(a, b, 1)
#define half_max_or_nan(a, b, c) max_f32(a, b, 1)
#define half_copysign(a, b, c) __builtin_copysignf(a, b)
#define half_abs(a, b, c) __builtin_fabsf(a)
#define half_neg(a, b, c) (-a)
#define half_ex2(a, b, c) __builtin_exp2f(a)
#define half_tanh(a, b, c) __builtin_tanhf(a)

#define EACH_ONE(T, operation, a, b, c)                                                            \
    NEAREST_OF(T, operation(widen_##T(a), widen_##T(b), widen_##T(c)))
#define EACH_TWO(T, operation, a, b, c)                                                            \
    (EACH_ONE(T, operation, a, b, c) |                                                             \
     (u32)EACH_ONE(T, operation, (a) >> 16, (b) >> 16, (c) >> 16) << 16)
#define EACH_f16(...) EACH_ONE(f16, __VA_ARGS__)
#define EACH_bf16(...) EACH_ONE(bf16, __VA_ARGS__)
#define EACH_f16x2(...) EACH_TWO(f16, __VA_ARGS__)
#define EACH_bf16x2(...) EACH_TWO(bf16, __VA_ARGS__)

#define HALF_TEST(test, half, a, b) test(widen_f16((a) >> 16 * half), widen_f16((b) >> 16 * half))

INLINE u32 half_masks(int low, int high) {
    return (low ? 0xffff : 0) | (high ? 0xffff0000 : 0);
}

// The modifiers below take one value or two. Only rectifying is for bf16 too.
#define DEFINE_FOR_HALVES(name, result)                                                            \
    INLINE u16 name##_half(u16 a) {                                                                \
        return result;                                                                             \
    }                                                                                              \
    INLINE u32 name##_halves(u32 a) {                                                              \
        return (u32)name##_half(a >> 16) << 16 | name##_half(a);                                   \
    }
DEFINE_FOR_HALVES(flush, a & 0x7c00 ? a : a & HALF_SIGN)
DEFINE_FOR_HALVES(saturate, a > 0x7c00 ? 0 : a > TRUE_f16 ? TRUE_f16 : a)
DEFINE_FOR_HALVES(rectify, a &HALF_SIGN ? 0 : a)
