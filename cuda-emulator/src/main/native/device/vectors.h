// The warp executor's vectors. One has VECTOR_LANES lanes of 32 bits, or half as many of 64; a
// register is as many vectors as a warp needs. Only what C's operators cannot say is here, and only
// that has forms for particular processors.

#define VECTOR_BYTES (4 * VECTOR_LANES)
#define HAS_AVX512                                                                                 \
    (VECTOR_LANES == 16 && __AVX512BW__ && __AVX512DQ__ && __AVX512VL__ && !__clang__)
#define HAS_AVX2 (VECTOR_LANES == 8 && __AVX2__ && __FMA__ && !__clang__)
#define UNLIKELY(x) __builtin_expect(!!(x), 0)
#define SIMD _Pragma("omp simd")

#define LANES_OF(T) (VECTOR_BYTES / sizeof(T))
#define WHOLE(T) ((1u << LANES_OF(T)) - 1)

#define DEFINE_VECTOR(T)                                                                           \
    typedef T v##T __attribute__((vector_size(VECTOR_BYTES)));                                     \
    typedef T half_##T __attribute__((vector_size(VECTOR_BYTES / 2)));                             \
    typedef union {                                                                                \
        v##T vectors[32 / LANES_OF(T)];                                                            \
        T each[32];                                                                                \
    } lanes_##T;
DEFINE_VECTOR(u32)
DEFINE_VECTOR(s32)
DEFINE_VECTOR(f32)
DEFINE_VECTOR(u64)
DEFINE_VECTOR(s64)
DEFINE_VECTOR(f64)
#define LANE_ARRAY(T) lanes_##T

#if VECTOR_LANES == 16
#define HALF_0 0, 1, 2, 3, 4, 5, 6, 7
#define HALF_1 8, 9, 10, 11, 12, 13, 14, 15
#elif VECTOR_LANES == 8
#define HALF_0 0, 1, 2, 3
#define HALF_1 4, 5, 6, 7
#else
#define HALF_0 0, 1
#define HALF_1 2, 3
#endif
#define COUNTING_u32 ((vu32){HALF_0, HALF_1})
#define COUNTING_s32 ((vs32){HALF_0, HALF_1})
#define COUNTING_u64 ((vu64){HALF_0})
#define COUNTING_s64 ((vs64){HALF_0})

// Subtracting keeps the sign of a zero.
#define SPLAT(T, x) ((T)(x) - (v##T){})
#define RAMP(T, base, lane, stride) ((T)((base) + (lane) * (stride)) + COUNTING_##T * (T)(stride))

#define CONVERT(T, x) __builtin_convertvector(x, v##T)

#if __clang__ || __GNUC__ >= 12
#define HALF_OF(T, x, half)                                                                        \
    ({                                                                                             \
        v##T whole = x;                                                                            \
        __builtin_shufflevector(whole, whole, HALF_##half);                                        \
    })
#define JOINED(T, low, high) __builtin_shufflevector(low, high, HALF_0, HALF_1)
#else
#define HALVES(T)                                                                                  \
    union {                                                                                        \
        v##T whole;                                                                                \
        half_##T halves[2];                                                                        \
    }
#define HALF_OF(T, x, half) ((HALVES(T)){x}.halves[half])
#define JOINED(T, low, high) ((HALVES(T)){.halves = {low, high}}.whole)
#endif

// Each lane takes the element of two vectors that its index names, modulo their length.
#if __clang__
#define PICKED(one, two, indices)                                                                  \
    ({                                                                                             \
        vu32 both[2] = {one, two}, picked = (indices) % (2 * VECTOR_LANES);                        \
        for (u32 place = 0; place < VECTOR_LANES; place++) {                                       \
            picked[place] = ((u32 *)both)[picked[place]];                                          \
        }                                                                                          \
        picked;                                                                                    \
    })
#else
#define PICKED __builtin_shuffle
#endif
#define EVERY_OTHER(one, two, start) PICKED(one, two, COUNTING_u32 * 2 + start)

#define WIDEN_LANES(To, From, x, half) CONVERT(To, HALF_OF(From, x, half))
#define NARROW_LANES(T, low, high)                                                                 \
    JOINED(T, __builtin_convertvector(low, half_##T), __builtin_convertvector(high, half_##T))

// gcc converts integers a quarter of a vector at a time, so these shuffle words instead.
#define UPPER_u32(words) ((vu32){})
#define UPPER_s32(words) ((vu32)((vs32)(words) >> 31))
#define WIDEN_INTEGERS(To, From, x, half)                                                          \
    ({                                                                                             \
        vu32 words = (vu32)(x), upper = COUNTING_u32 % 2 * VECTOR_LANES;                           \
        (v##To) PICKED(words, UPPER_##From(words),                                                 \
                       COUNTING_u32 / 2 + half * VECTOR_LANES / 2 + upper);                        \
    })
#define NARROW_INTEGERS(T, low, high) ((v##T)EVERY_OTHER((vu32)(low), (vu32)(high), 0))

// A mask has all bits set in the lanes that it names. "lanes" is a bit for each lane of the warp,
// and "first" the lane at which a vector starts.
INLINE vs32 mask_of_s32(u32 lanes, u32 first) {
    vu32 bits = SPLAT(u32, 1u << first) << COUNTING_u32;
    return (lanes & bits) == bits;
}

INLINE vs64 mask_of_s64(u32 lanes, u32 first) {
    vu64 bits = SPLAT(u64, 1u << first) << COUNTING_u64;
    return (lanes & bits) == bits;
}

INLINE u32 bits_of_mask(vs32 mask) {
#if HAS_AVX512
    return __builtin_ia32_cvtd2mask512(mask);
#elif HAS_AVX2
    return __builtin_ia32_movmskps256((vf32)mask);
#else
    u32 bits = 0;
    for (u32 lane = 0; lane < VECTOR_LANES; lane++) {
        bits |= mask[lane] & 1u << lane;
    }
    return bits;
#endif
}

#if HAS_AVX2
#define SELECTED(Mask, Float, kind, mask, a, b)                                                    \
    __builtin_ia32_blendv##kind##256((Float)b, (Float)a, (Float)mask)
#else
#define SELECTED(Mask, Float, kind, mask, a, b) (((Mask)a & mask) | ((Mask)b & ~mask))
#endif

#if HAS_AVX512
#define BLENDED(T, Mask, Float, kind)                                                              \
    __builtin_ia32_blendm##kind##_512_mask((v##Float)old, (v##Float)fresh, lanes >> first)
#else
#define BLENDED(T, Mask, Float, kind) select_##T(mask_of_##Mask(lanes, first), fresh, old)
#endif

#define DEFINE_CHOICES(T, Mask, Float, kind)                                                       \
    INLINE v##T select_##T(v##Mask mask, v##T a, v##T b) {                                         \
        return (v##T)SELECTED(v##Mask, v##Float, kind, mask, a, b);                                \
    }                                                                                              \
    INLINE v##T blend_##T(u32 lanes, u32 first, v##T fresh, v##T old) {                            \
        return (v##T)BLENDED(T, Mask, Float, kind);                                                \
    }
DEFINE_CHOICES(u32, s32, f32, ps)
DEFINE_CHOICES(s32, s32, f32, ps)
DEFINE_CHOICES(f32, s32, f32, ps)
DEFINE_CHOICES(u64, s64, f64, pd)
DEFINE_CHOICES(s64, s64, f64, pd)
DEFINE_CHOICES(f64, s64, f64, pd)

#if HAS_AVX512
#define FUSED(T, kind) a = __builtin_ia32_vfmadd##kind##512_mask(a, b, c, -1, 4)
#elif HAS_AVX2
#define FUSED(T, kind) a = __builtin_ia32_vfmadd##kind##256(a, b, c)
#else
#define FUSED(T, kind)                                                                             \
    SIMD for (u32 lane = 0; lane < LANES_OF(T); lane++) a[lane] =                                  \
        MATH(fma, a[lane], b[lane], c[lane])
#endif

#define DEFINE_MATH(T, Bits, kind)                                                                 \
    INLINE v##T fma_lanes_##T(v##T a, v##T b, v##T c) {                                            \
        FUSED(T, kind);                                                                            \
        return a;                                                                                  \
    }                                                                                              \
    INLINE v##T fabs_lanes_##T(v##T a) {                                                           \
        return (v##T)((v##Bits)a & (Bits)-1 >> 1);                                                 \
    }
DEFINE_MATH(f32, u32, ps)
DEFINE_MATH(f64, u64, pd)

// A double has the digits to give the exact quotient, and an idle lane's zero does not trap.
#define DEFINE_QUOTIENT(T)                                                                         \
    INLINE v##T quotient_lanes_##T(v##T a, v##T b) {                                               \
        return NARROW_LANES(T, WIDEN_LANES(f64, T, a, 0) / WIDEN_LANES(f64, T, b, 0),              \
                            WIDEN_LANES(f64, T, a, 1) / WIDEN_LANES(f64, T, b, 1));                \
    }
DEFINE_QUOTIENT(u32)
DEFINE_QUOTIENT(s32)

// Code that knows nothing of wide vectors runs slowly until their upper halves are cleared.
#if __AVX__
#define LEAVE_VECTORS() __builtin_ia32_vzeroupper()
#else
#define LEAVE_VECTORS()
#endif
