#include "executor/debugger.h"

#include "executor/block.h"

#include <cstdlib>
#include <sys/syscall.h>
#include <unistd.h>

namespace cudabeans {
namespace {

constexpr u32 LINES = 4096, FILTERS = 32, FILTER_WORDS = 128;

// A filter is a condition on a thread's indices, in reverse Polish notation.
enum Instruction : s64 {
    END,
    NUMBER,
    INDEX,
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    REMAINDER,
    SHIFT_RIGHT,
    BIT_AND,
    EQUAL,
    UNEQUAL,
    LESS,
    AT_MOST,
    GREATER,
    AT_LEAST,
    BOTH,
    EITHER
};

// cuda.py knows this layout.
struct Session {
    // Written by the debugger.
    cb_thread *stepping; // if there is one, no other thread stops
    u64 sought;          // a thread to stop at its next line: its number in the grid, plus one
    // Written by the runtime.
    const char *reason;
    u64 hostThread; // the one that runs a block, or zero
    Thread *const *current;
    const Thread *threads;
    u64 threadBytes, contextOffset;
    const char *kernel;
    const cb_dim *indices; // blockIdx, blockDim and gridDim
    u8 ended[MAX_THREADS];
    // Written by the debugger: for each line modulo LINES, a bit for each filter that applies.
    u32 filtersOfLine[LINES];
    s64 filters[FILTERS][FILTER_WORDS];
};

s64 apply(s64 instruction, s64 a, s64 b) {
    switch (instruction) {
    case ADD:
        return a + b;
    case SUBTRACT:
        return a - b;
    case MULTIPLY:
        return a * b;
    case DIVIDE:
        return b == 0 ? -1 : a / b;
    case REMAINDER:
        return b == 0 ? -1 : a % b;
    case SHIFT_RIGHT:
        return b > 31 ? -1 : a >> b;
    case BIT_AND:
        return a & b;
    case EQUAL:
        return a == b;
    case UNEQUAL:
        return a != b;
    case LESS:
        return a < b;
    case AT_MOST:
        return a <= b;
    case GREATER:
        return a > b;
    case AT_LEAST:
        return a >= b;
    case BOTH:
        return a != 0 && b != 0;
    default:
        return a != 0 || b != 0;
    }
}

// The debugger tests the condition again, so a thread passes wherever the types could matter.
bool passes(const s64 *filter, const Thread &thread) {
    s64 stack[FILTER_WORDS], *top = stack;
    for (*top = 1; *filter != END; filter++) {
        if (*filter == NUMBER) {
            *++top = *++filter;
        } else if (*filter == INDEX) {
            s64 which = *++filter;
            const cb_block &block = *thread.block;
            const cb_dim vectors[] = {
                {thread.x, thread.y, thread.z}, block.index, block.size, block.grid};
            const cb_dim &vector = vectors[which / 3];
            *++top = which % 3 == 0 ? vector.x : which % 3 == 1 ? vector.y : vector.z;
        } else {
            top--;
            *top = apply(*filter, top[0], top[1]);
        }
        if (*top < 0 || *top > __INT32_MAX__) {
            return true;
        }
    }
    return *top != 0;
}

} // namespace
} // namespace cudabeans

// The debugger finds these by their names.
extern "C" {
alignas(8) char cudabeans_session[sizeof(cudabeans::Session)];

__attribute__((noinline)) void cudabeans_stop() {
    asm volatile("nop" ::: "memory");
}

__attribute__((noinline)) void cudabeans_kernels_loaded() {
    asm volatile("nop; nop" ::: "memory");
}
}

namespace cudabeans {

static Session &session = *reinterpret_cast<Session *>(cudabeans_session);

bool isDebugging() {
    static const bool debugging = getenv("CUDABEANS_DEBUG") != nullptr;
    return debugging;
}

cb_thread *const volatile *steppedThread() {
    return &session.stepping;
}

void noteRunning(Block &block, Thread &thread) {
    static thread_local const u64 hostThread = syscall(SYS_gettid);
    if (session.hostThread != hostThread || session.indices != &block.index) {
        session.hostThread = hostThread;
        session.current = block.runningThreadPointer();
        session.threads = &thread - thread.rank;
        session.threadBytes = sizeof thread;
        session.contextOffset =
            reinterpret_cast<char *>(&thread.context) - reinterpret_cast<char *>(&thread);
        session.kernel = block.launch->name;
        session.indices = &block.index;
        for (u32 rank = 0; rank < MAX_THREADS; rank++) {
            session.ended[rank] = block.hasEnded(rank);
        }
    }
}

bool reachLine(Block &block, Thread &thread, u32 line) {
    noteRunning(block, thread);
    if (session.sought != 0 &&
        session.sought ==
            block.number * block.size.x * block.size.y * block.size.z + thread.rank + 1) {
        session.sought = 0;
        stopInDebugger("");
    }
    if (session.stepping != nullptr) {
        return session.stepping == &thread;
    }
    for (u32 left = session.filtersOfLine[line % LINES]; left != 0; left &= left - 1) {
        if (passes(session.filters[__builtin_ctz(left)], thread)) {
            return true;
        }
    }
    return false;
}

void noteThreadEnded(const cb_thread &thread) {
    session.ended[thread.rank] = true;
    session.stepping = session.stepping == &thread ? nullptr : session.stepping;
}

void noteBlockLeft() {
    session.hostThread = 0;
}

void noteKernelsLoaded() {
    cudabeans_kernels_loaded();
}

void stopInDebugger(const std::string &reason) {
    session.reason = reason.c_str();
    cudabeans_stop();
    session.reason = nullptr;
}

} // namespace cudabeans
