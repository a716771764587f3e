// Single and double precision. The host rounds to nearest throughout; the other modes are derived.

typedef float f32;
typedef double f64;

#define NEAREST CB_NEAREST
#define TO_ZERO CB_TO_ZERO
#define DOWN CB_DOWN
#define UP CB_UP
#define TRUE_f32 1.0f

// Calls the C library's function of this name for the type of its first argument.
#define MATH(name, x, ...)                                                                         \
    _Generic(x, f32                                                                                \
             : __builtin_##name##f(x, ##__VA_ARGS__), f64                                          \
             : __builtin_##name(x, ##__VA_ARGS__))

#define ORDERED(a, b) (!__builtin_isunordered(a, b))
#define UNORDERED(a, b) (__builtin_isunordered(a, b) != 0)
#define ORDERED_NE(a, b) (__builtin_islessgreater(a, b) != 0)
#define EQU(a, b) (!__builtin_islessgreater(a, b))
#define LTU(a, b) (!((a) >= (b)))
#define LEU(a, b) (!((a) > (b)))
#define GTU(a, b) (!((a) <= (b)))
#define GEU(a, b) (!((a) < (b)))

#define DEFINE_FLOAT(T, Bits, nan_bits)                                                            \
    typedef union {                                                                                \
        T number;                                                                                  \
        Bits bits;                                                                                 \
    } T##_view;                                                                                    \
    INLINE T as_##T(Bits bits) {                                                                   \
        return (T##_view){.bits = bits}.number;                                                    \
    }                                                                                              \
    INLINE Bits bits_of_##T(T number) {                                                            \
        return (T##_view){.number = number}.bits;                                                  \
    }                                                                                              \
    INLINE T saturate_##T(T a) {                                                                   \
        return a > 0 ? (a < 1 ? a : 1) : 0;                                                        \
    }                                                                                              \
    INLINE T unordered_choice_##T(T a, T b, int keep_nan) {                                        \
        return keep_nan || (a != a && b != b) ? as_##T(nan_bits) : a != a ? b : a;                 \
    }                                                                                              \
    /* Equal numbers differ at most in the sign of zero, and -0 counts as the smaller. */          \
    INLINE T min_##T(T a, T b, int keep_nan) {                                                     \
        if (__builtin_expect(UNORDERED(a, b), 0)) {                                                \
            return unordered_choice_##T(a, b, keep_nan);                                           \
        }                                                                                          \
        return as_##T(bits_of_##T(a < b ? a : b) | bits_of_##T(b < a ? b : a));                    \
    }                                                                                              \
    INLINE T max_##T(T a, T b, int keep_nan) {                                                     \
        if (__builtin_expect(UNORDERED(a, b), 0)) {                                                \
            return unordered_choice_##T(a, b, keep_nan);                                           \
        }                                                                                          \
        return as_##T(bits_of_##T(a > b ? a : b) & bits_of_##T(b > a ? b : a));                    \
    }                                                                                              \
    /* Given a neighbour of an exact result and the sign of what it lacks, rounds that result. */  \
    INLINE T redirect_##T(cb_rounding mode, T near, f64 lack) {                                    \
        int negative = bits_of_##T(near) >> (WIDTH(near) - 1);                                     \
        int up = lack > 0 && (mode == UP || (mode == TO_ZERO && negative));                        \
        int down = lack < 0 && (mode == DOWN || (mode == TO_ZERO && !negative));                   \
        return as_##T(bits_of_##T(near) + (negative ? down - up : up - down));                     \
    }                                                                                              \
    /* A long double holds every 64-bit integer exactly. */                                        \
    INLINE T from_integer_##T(cb_rounding mode, long double a) {                                   \
        return redirect_##T(mode, a, a - (T)a);                                                    \
    }
DEFINE_FLOAT(f32, u32, 0x7fffffff)
DEFINE_FLOAT(f64, u64, bits_of_f64(b) | 1ull << 51)

// Each takes a whole number that is not NaN.
#define DEFINE_TRUNCATE(T, low, beyond)                                                            \
    INLINE T truncate_##T(f64 a) {                                                                 \
        return a <= (low) ? (T)(low) : a >= (beyond) ? (T) ~(T)(low) : (T)a;                       \
    }
DEFINE_TRUNCATE(u8, 0, 0x1p8)
DEFINE_TRUNCATE(u16, 0, 0x1p16)
DEFINE_TRUNCATE(u32, 0, 0x1p32)
DEFINE_TRUNCATE(u64, 0, 0x1p64)
DEFINE_TRUNCATE(s8, -0x1p7, 0x1p7)
DEFINE_TRUNCATE(s16, -0x1p15, 0x1p15)
DEFINE_TRUNCATE(s32, -0x1p31, 0x1p31)
DEFINE_TRUNCATE(s64, -0x1p63, 0x1p63)

// The integer that a NaN converts to: only its top bit if either type has 64 bits, else zero.
#define NAN_AS(To, From) (To)(sizeof(To) == 8 || sizeof(From) == 8 ? 1ull << (WIDTH(To) - 1) : 0)

INLINE f32 flush(f32 a) {
    u32 bits = bits_of_f32(a);
    return __builtin_expect(__builtin_fabsf(a) < __FLT_MIN__, 0) ? as_f32(bits & 0x80000000) : a;
}

// A result that is rounded up to the smallest normal number is still flushed if it would stay below
// it with all its digits. The expression shows that when its "scale" is 2.
#define FLUSHED(expression)                                                                        \
    ({                                                                                             \
        f32 scale = 1, rounded = expression;                                                       \
        if (__builtin_expect(__builtin_fabsf(rounded) == __FLT_MIN__, 0)) {                        \
            scale = 2;                                                                             \
            rounded *= !(__builtin_fabsf(expression) < 2 * __FLT_MIN__);                           \
        }                                                                                          \
        rounded;                                                                                   \
    })

// A GPU has one single-precision NaN, which prints as "nan" where the host's would as "-nan".
INLINE f32 canonical(f32 a) {
    return __builtin_expect(a != a, 0) ? as_f32(0x7fffffff) : a;
}

INLINE f32 with_sign_of_product(f32 magnitude, f32 a, f32 b) {
    u32 sign = (bits_of_f32(a) ^ bits_of_f32(b)) & 0x80000000;
    return magnitude != magnitude ? magnitude : as_f32(bits_of_f32(magnitude) | sign);
}

// The approximate double-precision instructions see and give only a high word, without subnormals.
INLINE f64 coarse(f64 a) {
    u64 kept = __builtin_fabs(a) < __DBL_MIN__ ? 1ull << 63 : 0xffffffff00000000;
    f64 high = as_f64(bits_of_f64(a) & kept);
    return high != high ? as_f64(0x7fffffff00000000) : high;
}

// What rounding took from the sum of a and b.
INLINE f64 error_of_sum(f64 a, f64 b) {
    f64 sum = a + b;
    f64 share_of_b = sum - a;
    return (a - (sum - share_of_b)) + (b - share_of_b);
}

// Rounds wide + error, where the error is below the last place of wide.
INLINE f32 narrow(cb_rounding mode, f64 wide, f64 error) {
    f32 near = wide;
    return mode == NEAREST ? near : redirect_f32(mode, near, (wide - near) + error);
}

INLINE f32 fma_f32(cb_rounding mode, f32 a, f32 b, f32 c) {
    if (mode == NEAREST) {
        return __builtin_fmaf(a, b, c);
    }
    f64 product = (f64)a * b;
    if (mode == DOWN && product + c == 0) {
        return -(-product - c); // opposites cancel to -0 in this mode
    }
    return narrow(mode, product + c, error_of_sum(product, c));
}

INLINE f32 multiply_f32(cb_rounding mode, f32 a, f32 b) {
    return mode == NEAREST ? a * b : narrow(mode, (f64)a * b, 0);
}

// An inexact quotient or root of floats never comes within a double's last place of a float.
INLINE f32 divide_f32(cb_rounding mode, f32 a, f32 b) {
    return canonical(mode == NEAREST ? a / b : narrow(mode, (f64)a / b, 0));
}

INLINE f32 root_f32(cb_rounding mode, f32 a) {
    return canonical(mode == NEAREST ? __builtin_sqrtf(a) : narrow(mode, __builtin_sqrt(a), 0));
}

// The reciprocal of a huge divisor is flushed to zero.
INLINE f32 divide_quickly(f32 a, f32 b) {
    return canonical(__builtin_fabsf(b) > 0x1p126f ? a * __builtin_copysignf(0, b) : a / b);
}

#define add_f32(mode, a, b) fma_f32(mode, a, 1, b)

// Double precision has no wider format. Away from the ends of its range an fma gives the exact
// error of an operation, and the rest is left to the runtime, which changes the host's rounding
// mode.
INLINE int is_ordinary(f64 a) {
    return __builtin_expect(__builtin_fabs(a) > 0x1p-900 && __builtin_fabs(a) < 0x1p1000, 1);
}

INLINE f64 directed_sum(const cb_block *block, cb_rounding mode, f64 a, f64 b) {
    if (is_ordinary(a + b)) {
        return redirect_f64(mode, a + b, error_of_sum(a, b));
    }
    if (a + b == 0) {
        return mode == DOWN ? -(-a - b) : a + b;
    }
    return block->services->rounded(CB_FMA, mode, a, 1, b);
}

INLINE f64 directed_product(const cb_block *block, cb_rounding mode, f64 a, f64 b) {
    f64 near = a * b;
    if (is_ordinary(near)) {
        return redirect_f64(mode, near, __builtin_fma(a, b, -near));
    }
    return a == 0 || b == 0 ? near : block->services->rounded(CB_MULTIPLY, mode, a, b, 0);
}

INLINE f64 directed_quotient(const cb_block *block, cb_rounding mode, f64 a, f64 b) {
    f64 near = a / b;
    if (is_ordinary(near) && is_ordinary(a)) {
        return redirect_f64(mode, near, __builtin_fma(-near, b, a) * __builtin_copysign(1, b));
    }
    return block->services->rounded(CB_DIVIDE, mode, a, b, 0);
}

#define add_f64(mode, a, b) directed_sum(block, mode, a, b)
#define multiply_f64(mode, a, b) directed_product(block, mode, a, b)
#define divide_f64(mode, a, b) (mode == NEAREST ? (a) / (b) : directed_quotient(block, mode, a, b))
#define fma_f64(mode, a, b, c) block->services->rounded(CB_FMA, mode, a, b, c)
#define root_f64(mode, a)                                                                          \
    (mode == NEAREST ? __builtin_sqrt(a) : block->services->rounded(CB_ROOT, mode, a, 0, 0))
