// From PTX addresses to host pointers, and the atomic operations.

#define HOST(address) ((u8 *)((address)-CB_VIEW_DISTANCE))
#define GENERIC(pointer) ((u64)(pointer) + CB_VIEW_DISTANCE)

// Every load and store passes through one of the two macros below. A wild address is caught by the
// host's memory protection. Leaving out the aligned part of the offset lets neighbours share a
// test.
#define REQUIRE_ALIGNED(base, offset, bytes)                                                       \
    (__builtin_expect(((base) + (offset) % (bytes)) % (bytes) != 0, 0)                             \
         ? FAULT(CB_MISALIGNED, bytes)                                                             \
         : (void)0)
#define DEVICE_AT(base, offset, bytes)                                                             \
    (REQUIRE_ALIGNED(base, offset, bytes), HOST((base) + (offset)))
#define SHARED_AT(base, offset, bytes)                                                             \
    (REQUIRE_ALIGNED(base, offset, bytes), shared + (u32)((base) + (offset)))

// For an instruction that works out its own addresses.
#define AT(space, address, bytes) AT_##space(address, bytes)
#define AT_shared(address, bytes) SHARED_AT(address, 0, bytes)
#define AT_global(address, bytes) DEVICE_AT(address, 0, bytes)
#define AT_generic AT_global
#define REACH(block, pointer, bytes) (pointer)

INLINE pred is_shared(const cb_block *block, u64 address) {
    return address - GENERIC(block->shared) < CB_SHARED_SPAN;
}

INLINE pred is_local(const cb_block *block, u64 address) {
    return address - block->local_start < block->local_bytes;
}

INLINE pred is_global(const cb_block *block, u64 address) {
    return !is_shared(block, address) && !is_local(block, address);
}

#define OR_IN_VARIABLE(number, bytes) || sought - block->variables[number] < bytes
#define IS_CONSTANT(address)                                                                       \
    ({                                                                                             \
        u64 sought = address;                                                                      \
        0 CONSTANT_VARIABLES(OR_IN_VARIABLE);                                                      \
    })

#define LOAD_ORDERED(like, m)                                                                      \
    ({                                                                                             \
        __typeof__(like) loaded;                                                                   \
        __atomic_load((__typeof__(like) *)(m), &loaded, __ATOMIC_ACQUIRE);                         \
        loaded;                                                                                    \
    })
#define STORE_ORDERED(m, a) __atomic_store_n((__typeof__(a) *)(m), a, __ATOMIC_RELEASE)

// One aligned vector access is indivisible, and needs no library as a 128-bit atomic one would.
typedef u64 cb_vector __attribute__((vector_size(16)));

INLINE b128 load_128(const u8 *m) {
    cb_vector loaded = *(const volatile cb_vector *)m;
    __atomic_thread_fence(__ATOMIC_ACQUIRE);
    return (b128)loaded;
}

INLINE void store_128(u8 *m, b128 a) {
    __atomic_thread_fence(__ATOMIC_RELEASE);
    *(volatile cb_vector *)m = (cb_vector)a;
}

// A block never leaves its host thread, so its shared memory needs no locked instruction.
#define PRIVATE_shared 1
#define PRIVATE_global 0
#define PRIVATE_generic 0
#define IS_SHARED(space, m) (PRIVATE_##space || is_shared(block, GENERIC(m)))

// Replaces the value at m, called "old" in the expression "next", and gives that old value.
#define ATOMIC(space, m, like, next)                                                               \
    ({                                                                                             \
        __typeof__(like) *cell = (__typeof__(like) *)(m), old, updated;                            \
        if (PRIVATE_##space) {                                                                     \
            old = *cell;                                                                           \
            *cell = (next);                                                                        \
        } else {                                                                                   \
            __atomic_load(cell, &old, __ATOMIC_RELAXED);                                           \
            do {                                                                                   \
                updated = (next);                                                                  \
            } while (!__atomic_compare_exchange(cell, &old, &updated, 1, __ATOMIC_SEQ_CST,         \
                                                __ATOMIC_RELAXED));                                \
        }                                                                                          \
        old;                                                                                       \
    })

#define ATOMIC_ADD(space, m, b)                                                                    \
    (PRIVATE_##space ? ATOMIC(shared, m, b, old + b)                                               \
                     : __atomic_fetch_add((__typeof__(b) *)(m), b, __ATOMIC_SEQ_CST))

#define AND(old, b) (old & b)
#define OR(old, b) (old | b)
#define XOR(old, b) (old ^ b)
#define MIN(old, b) (old < b ? old : b)
#define MAX(old, b) (old > b ? old : b)
#define INCREMENT(old, b) (old >= b ? 0 : old + 1)
#define DECREMENT(old, b) (old == 0 || old > b ? b : old - 1)
#define EXCHANGE(old, b) (b)

// The adder in a GPU's memory system has no single-precision subnormals.
#define atomic_sum_f32(in_shared, old, b) (in_shared ? old + b : flush(flush(old) + flush(b)))
#define atomic_sum_f64(in_shared, old, b) (old + b)
