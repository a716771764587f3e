// The warp executor's loads and stores. What goes wrong here need not be explained: the runtime
// runs the block again on the thread executor, which finds the thread and the cause.

// Without a call, so that the C compiler knows which registers a function leaves alone.
#define STOP_BLOCK() ((void)*(volatile u8 *)0)
#define APART static __attribute__((noinline, unused))

#define SEGMENT_LANES (~0u >> (32 - SEGMENT))
#define IN_SEGMENT(lanes, segment) ((lanes) >> (segment)*SEGMENT & SEGMENT_LANES)

#define REQUIRE_SEGMENT_ALIGNED(base, offset, bytes, segment)                                      \
    if (UNLIKELY(((base) + (offset) % (bytes)) % (bytes) != 0) && IN_SEGMENT(active, segment))     \
    FAULT(CB_MISALIGNED, bytes)

// An idle first lane may lie below shared memory. Nothing is mapped for as far as it can reach.
#define SHARED_LANES(base, offset) (shared + (s32)((base) + (offset)))
#define DEVICE_LANES(base, offset) HOST((base) + (offset))

// The index that a segment's first lane would have, if that of the active ones did not wrap.
#define DEFINE_UNWRAPPED(T)                                                                        \
    APART __attribute__((const, cold)) s64 rewrapped_##T(u32 index, s64 stride, u32 lanes) {       \
        s64 low = lanes == 0 ? 0 : __builtin_ctz(lanes), high = 31 - __builtin_clz(lanes | 1);     \
        s64 first = (T)(index + stride * low) - stride * low;                                      \
        if (first + stride * high != (T)(index + stride * high)) {                                 \
            STOP_BLOCK();                                                                          \
        }                                                                                          \
        return first;                                                                              \
    }                                                                                              \
    INLINE s64 unwrapped_##T(u32 index, s64 stride, u32 lanes) {                                   \
        s64 last = (T)index + stride * (SEGMENT - 1);                                              \
        return UNLIKELY(last != (T)last) ? rewrapped_##T(index, stride, lanes) : (T)index;         \
    }
DEFINE_UNWRAPPED(s32)
DEFINE_UNWRAPPED(u32)

// gcc goes lane by lane between bytes and words, but not by way of halves.
#define RESIZED(T, To, x)                                                                          \
    __builtin_choose_expr(sizeof(T) == 1, VIA_HALVES(T, To, x), __builtin_convertvector(x, To))
#define VIA_HALVES(T, To, x)                                                                       \
    __builtin_convertvector(                                                                       \
        __builtin_convertvector(x, u16                                                             \
                                __attribute__((vector_size(2 * sizeof(packed_##T) / sizeof(T))))), \
        To)

// Each of these moves the elements of some lanes, which lie side by side.
#define LOAD_SOME(T, Lane, ...) load_some_##T(from, bits)
#define STORE_SOME(T, Lane, ...) store_some_##T(to, bits, value)
#if HAS_AVX512
#define LOAD_NARROW(T, Lane, Element, name) LOAD_MASKED(T, Lane, Element, name)
#define STORE_NARROW(T, Lane, Element, name) STORE_MASKED(T, Lane, Element, name)
#define LOAD_MASKED(T, Lane, Element, name, ...)                                                   \
    RESIZED(                                                                                       \
        T, v##Lane,                                                                                \
        (packed_##T)__builtin_ia32_loaddqu##name##_mask((Element *)from, (native_##T){}, bits))
#define STORE_MASKED(T, Lane, Element, name, ...)                                                  \
    __builtin_ia32_storedqu##name##_mask((Element *)to, (native_##T)RESIZED(T, packed_##T, value), \
                                         bits)
#elif HAS_AVX2
#define LOAD_NARROW LOAD_SOME
#define STORE_NARROW STORE_SOME
#define LOAD_MASKED(T, Lane, Element, name, Mask, kind)                                            \
    (v##Lane) __builtin_ia32_maskload##kind##256((native_##T *)from,                               \
                                                 (native_##T)mask_of_##Mask(lanes, first))
#define STORE_MASKED(T, Lane, Element, name, Mask, kind)                                           \
    __builtin_ia32_maskstore##kind##256(                                                           \
        (native_##T *)to, (native_##T)mask_of_##Mask(lanes, first), (native_##T)value)
#else
#define LOAD_NARROW LOAD_SOME
#define STORE_NARROW STORE_SOME
#define LOAD_MASKED LOAD_SOME
#define STORE_MASKED STORE_SOME
#endif

#define DEFINE_CONTIGUOUS(bytes, way, T, Lane, Element, ...)                                       \
    typedef T packed_##T __attribute__((vector_size(bytes * LANES_OF(Lane)), aligned(1)));         \
    typedef Element native_##T __attribute__((vector_size(bytes * LANES_OF(Lane))));               \
    APART v##Lane load_some_##T(const u8 *from, u32 bits) {                                        \
        v##Lane value = {};                                                                        \
        FOR_LANES(lane, bits) {                                                                    \
            value[lane] = ((T *)from)[lane];                                                       \
        }                                                                                          \
        return value;                                                                              \
    }                                                                                              \
    APART void store_some_##T(u8 *to, u32 bits, v##Lane value) {                                   \
        FOR_LANES(lane, bits) {                                                                    \
            ((T *)to)[lane] = value[lane];                                                         \
        }                                                                                          \
    }                                                                                              \
    INLINE v##Lane load_##bytes(const u8 *from, u32 lanes, u32 first) {                            \
        u32 bits = lanes >> first & WHOLE(Lane);                                                   \
        if (IS_WHOLE(Lane, !HAS_MASKED_LOAD(bytes))) {                                             \
            return RESIZED(T, v##Lane, *(packed_##T *)from);                                       \
        }                                                                                          \
        return LOAD_##way(T, Lane, Element, __VA_ARGS__);                                          \
    }                                                                                              \
    INLINE void store_##bytes(u8 *to, u32 lanes, u32 first, v##Lane value) {                       \
        u32 bits = lanes >> first & WHOLE(Lane);                                                   \
        if (IS_WHOLE(Lane, TESTS_BEFORE_STORE)) {                                                  \
            *(packed_##T *)to = RESIZED(T, packed_##T, value);                                     \
        } else if (!TESTS_BEFORE_STORE || bits != 0) {                                             \
            STORE_##way(T, Lane, Element, __VA_ARGS__);                                            \
        }                                                                                          \
    }

// Masked stores of AVX2 are slow on many processors.
#if HAS_AVX512
#define HAS_MASKED_LOAD(bytes) 1
#define TESTS_BEFORE_STORE 0
#elif HAS_AVX2
#define HAS_MASKED_LOAD(bytes) (bytes >= 4)
#define TESTS_BEFORE_STORE 1
#else
#define HAS_MASKED_LOAD(bytes) 0
#define TESTS_BEFORE_STORE 1
#endif
#define IS_WHOLE(Lane, tests)                                                                      \
    (((tests) || __builtin_constant_p(bits)) && __builtin_expect(bits == WHOLE(Lane), 1))

DEFINE_CONTIGUOUS(1, NARROW, u8, u32, char, qi128)
DEFINE_CONTIGUOUS(2, NARROW, u16, u32, short, hi256)
DEFINE_CONTIGUOUS(4, MASKED, u32, u32, int, si512, s32, d)
DEFINE_CONTIGUOUS(8, MASKED, u64, u64, long long, di512, s64, q)

// A block in a plane takes a little of many rows, which is too many for the processor to foresee.
#define PREFETCH_FOR_NEXT_BLOCKS(at, bytes, stores)                                                \
    __builtin_prefetch(at + 3 * BLOCK_X * bytes, stores)
