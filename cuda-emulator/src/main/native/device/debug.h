// Code that a debugger follows. It is compiled without optimisation, so its labels stay in order.

#ifdef __clang__
#error "kernels can be debugged only with g++ as the host compiler"
#elif defined(__x86_64__)
#define FRAME_REGISTER "rbx"
#else
#define FRAME_REGISTER "x19"
#endif

// The debug information finds everything from here, in the frames of callers too.
#define DEBUG_FRAME(count, locals, parameters)                                                     \
    b128 slots[6 + count] = {(u64)&self->x, (u64)&block->index, GENERIC(shared),                   \
                             locals,        (u64)(parameters),  (u64)block->variables};            \
    register b128 *registers __asm__(FRAME_REGISTER) = slots;                                      \
    __asm__ volatile("" : "+r"(registers))
#define REGISTER(T, slot) (*(T *)(registers + slot))
#define LABEL(name) __asm__ volatile(name ":" : : "r"(registers))

// To step over a call, a debugger stops whoever returns from it. So the thread that it follows
// makes its calls from places of its own.
#define APART_IF_STEPPING(...)                                                                     \
    {                                                                                              \
        if (*block->stepping == self) {                                                            \
            __VA_ARGS__                                                                            \
        } else {                                                                                   \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }

// The lanes of a warp go from line to line together. A breakpoint on a line lies at the nop, which
// only those threads pass that the debugger may want to stop.
#define STATEMENT(name, line)                                                                      \
    {                                                                                              \
        enum { BEFORE = __COUNTER__, AFTER = __COUNTER__ };                                        \
        int wanted;                                                                                \
        LABEL(name "_wait");                                                                       \
        APART_IF_STEPPING(wanted = block->services->reach(self, BEFORE, line);)                    \
        if (wanted) {                                                                              \
            __asm__ volatile(name ": nop");                                                        \
        }                                                                                          \
        APART_IF_STEPPING(block->services->converge(self, AFTER);)                                 \
    }

// gcc drops the labels in code that it knows cannot be reached.
static volatile int always = 1;
#define KEEPING_LABELS(...)                                                                        \
    if (always) {                                                                                  \
        __VA_ARGS__                                                                                \
    }

// A kernel does not return, or a step would lead into the runtime. Nobody comes to the nop, where
// the debugger awaits the thread.
#define END_THREAD()                                                                               \
    ({                                                                                             \
        void (*volatile end)(cb_thread *) = block->services->exit;                                 \
        end(self);                                                                                 \
        __asm__ volatile("nop");                                                                   \
    })
