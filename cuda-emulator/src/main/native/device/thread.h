// How the thread executor runs PTX functions, and its side of the instructions that involve others.

#define TEXT_OF(x) #x
#define EXPANDED_TEXT_OF(x) TEXT_OF(x)
#define HERE __FILE__ ":" EXPANDED_TEXT_OF(__LINE__)

#define LANE (self->rank % 32)
#define FAULT(kind, detail) raise_fault(self, kind, detail, HERE)
#define BARRIER(number, threads) block->services->barrier(number, threads, 0, 1, HERE)
#define ARRIVE(number, threads) block->services->barrier(number, threads, 0, 0, HERE)
#define COUNT_VOTES(number, threads, vote)                                                         \
    (block->services->barrier(number, threads, vote, 1, HERE), block->services->votes(self))
#define MEET(lanes, collective, value)                                                             \
    (block->services->meet(lanes, collective, value, HERE), block->met[self->rank])
#define CONVERGE() block->services->converge(self, __COUNTER__)
#define NOTE_CALL() (self->last_call = HERE)
#define YIELD() block->services->yield(self)
#define POLL() (__builtin_expect(--self->patience == 0, 0) ? YIELD() : (void)0)

OUTLINE __attribute__((noreturn, noinline, cold)) void raise_fault(cb_thread *self, cb_fault kind,
                                                                   u64 detail, const char *where) {
    self->block->services->fault(self, kind, detail, where);
}

// Local memory is a stack of its own, so a stray store to it cannot damage the host's stack.
// "frame" is the lowest local address in use.
typedef void device_function(cb_thread *self, u64 frame, u8 *result, u8 *const arguments[]);
#define FUNCTION(name)                                                                             \
    static void name(cb_thread *self, u64 frame, u8 *result, u8 *const arguments[])
#define FORM(name) static __attribute__((noinline)) void name(cb_thread *self, u64 *passed)
#define KERNEL(name) static inline void name(cb_thread *self, u64 frame)

#define ENTER_KERNEL()                                                                             \
    const cb_block *const block = self->block;                                                     \
    u8 *const shared = block->shared;                                                              \
    u32 carry = 0

#define ENTER_FUNCTION()                                                                           \
    ENTER_KERNEL();                                                                                \
    if ((u64)__builtin_frame_address(0) < (u64)self->stack_limit)                                  \
    FAULT(CB_STACK_OVERFLOW, 0)

#define PUSH(bytes, alignment)                                                                     \
    ({                                                                                             \
        u64 top = (frame - (bytes)) / (alignment) * (alignment);                                   \
        if (top < self->local_limit || top > frame)                                                \
            FAULT(CB_STACK_OVERFLOW, 0);                                                           \
        frame = NOTE_FRAME(top, bytes);                                                            \
        top;                                                                                       \
    })
#define NOTE_FRAME(start, bytes) start
#define PUSH_FRAME(bytes, alignment) const u64 locals = PUSH(bytes, alignment)

#define FUNCTION_AT(address) (function_at(address) ?: (FAULT(CB_BAD_JUMP, 0), (device_function *)0))

#define RUN_ONE_THREAD(kernel)                                                                     \
    static void run(cb_thread *self) {                                                             \
        kernel(self, self->local_top);                                                             \
    }

#define RUN_ALL_THREADS(kernel)                                                                    \
    static void run(cb_thread *self) {                                                             \
        const cb_dim size = self->block->size;                                                     \
        u32 rank = 0;                                                                              \
        for (u32 z = 0; z < size.z; z++) {                                                         \
            self->z = z;                                                                           \
            for (u32 y = 0; y < size.y; y++) {                                                     \
                self->y = y;                                                                       \
                for (u32 x = 0; x < size.x; x++) {                                                 \
                    self->x = x;                                                                   \
                    self->rank = rank++;                                                           \
                    /* A fault's handler reads which thread this is. */                            \
                    __atomic_signal_fence(__ATOMIC_SEQ_CST);                                       \
                    kernel(self, self->local_top);                                                 \
                }                                                                                  \
            }                                                                                      \
        }                                                                                          \
    }
