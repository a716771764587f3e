// Barriers in shared memory, and copies into it. A block never leaves its host thread, so none of
// this needs a lock, and a copy is done at once, which is one of the timings that PTX allows.

typedef struct {
    u64 expected : 20, pending : 20, unused : 23, phase : 1;
} mbarrier;

#define MBARRIER(m) (*(mbarrier *)(m))
#define STATE_OF(token)                                                                            \
    (((union {                                                                                     \
         u64 bits;                                                                                 \
         mbarrier state;                                                                           \
     }){token})                                                                                    \
         .state)

// Gives the state before the arrival.
INLINE u64 arrive_at(u8 *m, u32 count, int drops) {
    u64 before = *(u64 *)m;
    MBARRIER(m).expected -= drops ? count : 0;
    if ((MBARRIER(m).pending -= count) == 0) {
        MBARRIER(m).pending = MBARRIER(m).expected;
        MBARRIER(m).phase ^= 1;
    }
    return before;
}

// What the source does not supply is zero.
#define COPY_TO_SHARED(to, from, bytes, supplied)                                                  \
    do {                                                                                           \
        u8 copied[16] = {0};                                                                       \
        if ((supplied) >= (bytes)) {                                                               \
            __builtin_memcpy(copied, AT(global, from, bytes), bytes);                              \
        } else {                                                                                   \
            for (u32 byte = 0; byte < (supplied); byte++) {                                        \
                copied[byte] = *AT(global, from + byte, 1);                                        \
            }                                                                                      \
        }                                                                                          \
        __builtin_memcpy(AT(shared, to, bytes), copied, bytes);                                    \
    } while (0)
